// The prelude has already declared these.
#pragma once
