int host_only_answer() { return 42; }
