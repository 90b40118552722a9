#include "app/panels/complaints.h"

namespace warpwalk {

std::vector<Complaint> complaints_of(const AppState& state) {
  const Document& document = state.document();
  std::vector<Complaint> complaints;
  if (!document.is_compiled()) return complaints;
  const auto add = [&](const std::vector<Diagnostic>& diagnostics, bool are_errors) {
    for (const Diagnostic& each : diagnostics)
      if (document.line_of(each) > 0) complaints.push_back({each, are_errors});
  };
  add(document.is_draft() ? document.draft_errors() : state.frame().errors, true);
  if (document.is_draft() || state.frame().loaded->source.text != document.source.text()) return complaints;
  for (const KernelSignature& kernel : state.frame().loaded->kernels) add(kernel.errors, true);
  add(state.frame().loaded->compiled->warnings, false);
  return complaints;
}

void offer_fix(const PanelContext& panel, Rect& row, std::span<const Complaint> complaints) {
  const TextBuffer& source = panel.state.document().source;
  const Complaint* complaint = fixable(complaints, source);
  if (complaint != nullptr &&
      panel.link({"fix"}, row, "Mend (F4)", "Make the change that the compiler suggests. Ctrl+Z undoes it."))
    panel.ask(action::EditSource{fix_for(*complaint, source)});
}

}  // namespace warpwalk
