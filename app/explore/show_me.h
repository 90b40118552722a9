// "Show me": opens an example at the moment when a concept is at work, and points at it.
#pragma once

#include "app/desk/desk.h"
#include "core/glossary/glossary.h"

namespace warpwalk {

// The concept must have a sighting. Asks first if there are unsaved edits.
void show_me(Desk& desk, const Concept& entry);

// Call it once the stage has been drawn. The pointing lasts until the next click or key.
void draw_spotlight(Ui& ui, Desk& desk);

}  // namespace warpwalk
