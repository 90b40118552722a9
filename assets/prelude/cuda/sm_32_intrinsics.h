// What this header declares is already in the prelude.
