// All that the user can ask of the window. Panels, keys, the command line and tests all send these.
#pragma once

#include "app/state/settings.h"
#include "core/session/command.h"
#include "core/talk/talk.h"
#include "render/editor/text_buffer.h"
#include "render/stage/camera.h"

namespace warpwalk {

// What fills the window under the top bar.
namespace screen {
struct Run {};  // With its panels; or a draft, a lesson or a slide in their place.
struct Course {};
struct Compare {};
struct Glossary {
  std::string entry;  // Empty for the one that was last read.
};
}  // namespace screen
using Screen = std::variant<screen::Run, screen::Course, screen::Compare, screen::Glossary>;

enum class Dialog : std::uint8_t {
  None,
  Keys,
  Unsaved,
  UnsavedTalk,
  Overwrite,  // A source that another program has changed.
  Buffer,
  TalkStep,
  // The rest ask for a file.
  Open,
  SaveSource,
  SaveScene,
  SaveMoment,
  SaveTalk,
  AddPicture,
  Export,
  ExportTalk,
};

// What the stage is asked to show. How far it has travelled there is the panel's own affair.
struct StageLook {
  View view = View::Chip;
  Camera camera;
  DataLook data;
  bool operator==(const StageLook&) const = default;
};

// The stretch of the run that the timeline shows; a span of 0 is all of it.
struct TimeWindow {
  double from = 0, span = 0;
  bool operator==(const TimeWindow&) const = default;
};

struct Presenting {
  enum class Tool : std::uint8_t { Hand, Pen, Spotlight };
  Tool tool = Tool::Hand;
  bool blank = false, editing = false;
};

struct Notice {
  std::string text;
  bool is_error = false;
  // Set at the next tick, since a window at rest has no picture and so no clock.
  std::optional<double> until;
};

// A film or a transcript that is being made.
struct ExportProgress {
  std::string title;
  float share = 0;
  bool cancelled = false;
};

// clang-format off
namespace lesson_action {
struct GoTo { std::size_t step = 0; };
struct Advance {};  // As a clicker does: first whatever is held back, then the next step, and at last the course.
struct Retreat {};
struct Turn { std::string knob, value; };
struct Answer { std::optional<std::size_t> choice; };  // With none, it only shows the answer.
struct Replay {};
struct ChooseGpu { std::string preset; };  // For the steps that name none, in this lesson and the next.
struct Check {};
struct Restart {};
struct ShowHint {};
struct StepThrough {};  // The attempt that failed. Editing leads back.
struct ShowSolution { bool shown = true; };
using Any = std::variant<GoTo, Advance, Retreat, Turn, Answer, Replay, ChooseGpu, Check, Restart, ShowHint,
                         ShowSolution, StepThrough>;
}  // namespace lesson_action

// Those that change a step change the current one.
namespace talk_action {
struct Add { bool as_question = false; };  // What is on screen, after the current step.
struct Replace {};                         // With what is on screen; its words stay.
struct Rewrite { TalkStep step; };
struct Delete {};
struct Move { std::size_t from = 0, to = 0; };
struct Undo {};
struct Redo {};
struct GoTo { std::size_t step = 0; };
struct Advance {};  // First to the answer, if there is a question.
struct Retreat {};
struct Return {};   // To the script; and from there, to where the lecturer had strayed.
struct Save {};
struct Close {};
using Any = std::variant<Add, Replace, Rewrite, Delete, Move, Undo, Redo, GoTo, Advance, Retreat, Return, Save,
                         Close>;
}  // namespace talk_action

namespace action {
// Time.
struct Play { Direction direction = Direction::Forward; };
struct Pause {};
struct Step { Direction direction = Direction::Forward; };  // By the unit that is chosen.
struct ChooseStepUnit { StepUnit unit = StepUnit::Statement; };
struct ChooseSpeed { std::size_t speed = 0; };
struct SkipIdle { bool on = true; };
struct HoldAt { double time = 0; };  // For a still of a fractional cycle.
struct StopAnimating {};             // Each step of a lesson or a talk then appears at once, at rest.
struct Cancel {};                    // A compile, a long jump or the work in the background.
// Looking.
struct ShowView { View view = View::Chip; bool travels = true; };
struct ShowScreen { Screen screen; };
struct ShowMe { std::string entry; };  // Of the glossary, at work. With none, it stops pointing.
// Starting afresh hides the answers that the lecturer revealed while preparing.
struct Present { std::optional<Presenting> presenting = Presenting{}; bool afresh = true; };
struct ShowNotes { bool shown = true; };  // In a second window.
struct ShowDialog { Dialog dialog = Dialog::None; };  // None drops whatever waited for an answer.
struct ReportExport { std::optional<ExportProgress> progress; };
// The kernel and its launch.
struct SetEditing { bool on = true; };
struct EditSource { Edit change; };
struct EditField { std::size_t field = 0; Edit change; };
struct Retype { std::string text; };  // In a way that Ctrl+Z undoes.
struct ChooseLanguage { Language language = Language::Cuda; };
struct ProposeLaunch { std::string kernel; };
struct Rerun {};
struct ChoosePreset { std::string preset; };
struct ChangePreset { std::shared_ptr<const Preset> changed; };  // Null takes the changes back.
struct ToggleBuild {};
// Files. Those that would lose edits ask first.
struct OpenFiles { std::vector<std::string> files; };  // Several make a talk.
struct NewKernel { std::string text; };
struct Save {};                           // Opens a dialog for whatever has no file yet, or has changed there.
struct ChooseFile { std::string file; };  // For the dialog that is open.
struct Discard {};                        // The edits that a dialog asks about.
struct Recover { bool restores = true; }; // Or else discards what a window left behind.
struct Quit {};
enum class AskBrowser : std::uint8_t { CopyLink, CopyEmbedCode, DownloadProgress, DownloadSettings };
}  // namespace action

// A part of the state that is plain data is its own action, and takes the place of what was there.
using Action = std::variant<
    Command, StageLook, TimeWindow, Settings, Comparison, Beside, Notice, lesson_action::Any, talk_action::Any,
    action::Play, action::Pause, action::Step, action::ChooseStepUnit, action::ChooseSpeed, action::SkipIdle,
    action::HoldAt, action::StopAnimating, action::Cancel, action::ShowView, action::ShowScreen, action::ShowMe,
    action::Present, action::ShowNotes, action::ShowDialog, action::ReportExport, action::SetEditing,
    action::EditSource, action::EditField, action::Retype, action::ChooseLanguage, action::ProposeLaunch,
    action::Rerun, action::ChoosePreset, action::ChangePreset, action::ToggleBuild, action::OpenFiles,
    action::NewKernel, action::Save, action::ChooseFile, action::Discard, action::Recover, action::Quit,
    action::AskBrowser>;
// clang-format on

// For std::visit, with a lambda for each alternative.
template <class... Handlers>
struct Overloads : Handlers... {
  using Handlers::operator()...;
};
template <class... Handlers>
Overloads(Handlers...) -> Overloads<Handlers...>;

}  // namespace warpwalk
