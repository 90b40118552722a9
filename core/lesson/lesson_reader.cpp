// Reads a lesson's file, and refuses what is wrong with its shape. Formulas are tried only when a step is
// shown.
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <filesystem>

#include "core/base/phrases.h"
#include "core/base/suggest.h"
#include "core/base/text.h"
#include "core/base/text_file.h"
#include "core/lesson/lesson.h"
#include "core/moment/moment.h"

namespace warpwalk {
namespace {

using yaml::Node;

Written written(const Node& node) { return {node.text(), {node.place().file, node.first_line_of_text()}}; }

Written written_or_none(const Node& parent, std::string_view key) {
  const auto node = parent.find(key);
  return node ? written(*node) : Written{"", parent.place()};
}

std::vector<Written> written_list(const Node& parent, std::string_view key) {
  std::vector<Written> all;
  if (const auto list = parent.find(key))
    for (const Node& item : list->one_or_more()) all.push_back(written(item));
  return all;
}

LessonKnob read_knob(const yaml::Entry& entry) {
  if (entry.key == kSceneKnob || entry.key.empty() || is_digit(entry.key[0]) ||
      !std::ranges::all_of(entry.key, is_word_part))
    throw InputError(entry.place, "a knob's name must be one word such as `stride`, and not `scene`");
  LessonKnob knob{entry.key, entry.key};
  if (entry.value.is_map()) entry.value.allow_keys({"label", "values"});
  if (const auto label = entry.value.is_map() ? entry.value.find("label") : std::nullopt)
    knob.label = label->text();
  const Node values = entry.value.is_map() ? entry.value.at("values") : entry.value;
  if (values.is_map())
    for (const yaml::Entry& stop : values.entries()) knob.stops.push_back({stop.key, stop.value.text()});
  else
    for (const Node& stop : values.one_or_more()) knob.stops.push_back({stop.text(), stop.text()});
  if (knob.stops.empty()) values.fail("needs at least one value");
  knob.start = knob.stops.front().value;
  const auto number_of = [](const LessonKnob::Stop& stop) {
    return parse_number(stop.value).value_or(Number::of(NAN)).real;
  };
  if (values.is_list() &&
      std::ranges::none_of(knob.stops, [&](const auto& stop) { return std::isnan(number_of(stop)); }))
    std::ranges::stable_sort(knob.stops, {}, number_of);
  return knob;
}

Question read_question(const Node& node) {
  node.allow_keys({"question", "answer", "choices", "then", "covers"});
  Question question{written(node.at("question")), written_or_none(node, "answer"),
                    written_or_none(node, "then")};
  if (const auto covers = node.find("covers")) question.covers = covers->boolean();
  for (const Node& item : node.at("choices").items()) {
    item.allow_keys(question.answer.empty() ? std::vector<std::string>{"label", "right_if", "why"}
                                            : std::vector<std::string>{"value", "why"});
    Question::Choice& choice = question.choices.emplace_back();
    choice.why = written_or_none(item, "why");
    if (question.answer.empty()) {
      choice.label = written(item.at("label"));
      choice.right_if = written(item.at("right_if"));
    } else {
      choice.value = written(item.at("value"));
    }
  }
  if (question.choices.size() < 2 || question.choices.size() > 6)
    node.at("choices").fail("must list two to six choices");
  return question;
}

ChartPlan read_chart(const Node& node) {
  node.allow_keys({"title", "figure", "unit"});
  ChartPlan chart{written(node.at("title"))};
  const Node figure = node.at("figure");
  if (figure.is_map())
    for (const yaml::Entry& series : figure.entries())
      chart.series.emplace_back(Written{series.key, series.place}, written(series.value));
  else
    chart.series.emplace_back(chart.title, written(figure));
  if (chart.series.empty()) figure.fail("needs a formula");
  if (const auto unit = node.find("unit"))
    chart.measure = static_cast<Measure>(unit->choice({"number", "seconds", "bytes", "share"}));
  return chart;
}

class LessonReader {
 public:
  LessonReader(const std::string& file, const Limits& limits)
      : root_(yaml::load(file, limits)), limits_(limits) {
    lesson_ = {.id = std::filesystem::path(file).stem(), .file = file, .files = {file}};
  }

  Lesson read() {
    if (!root_.is_map()) root_.fail("is not a lesson; a lesson is YAML with `title`, `scenes` and `steps`");
    yaml::check_format(root_, 2);
    if (const auto format = root_.find("format")) lesson_.format = format->whole();
    root_.allow_keys({"format", "title", "summary", "language", "cover", "knobs", "scenes", "steps", "task"});
    lesson_.title = root_.at("title").text();
    lesson_.summary = trim(written_or_none(root_, "summary").text);
    if (const auto language = root_.find("language")) lesson_.language = language->text();
    if (const auto knobs = root_.find("knobs"))
      for (const yaml::Entry& entry : knobs->entries()) lesson_.knobs.push_back(read_knob(entry));
    lesson_.scenes = root_.at("scenes").entries();
    if (lesson_.scenes.empty()) root_.at("scenes").fail("needs at least one scene");
    scene_ = lesson_.scenes.front().key;
    if (root_.find("steps") || !root_.find("task"))
      for (const Node& node : root_.at("steps").items()) lesson_.steps.push_back(read_step(node, {"ask"}));
    if (const auto task = root_.find("task")) read_task(*task);
    if (lesson_.steps.empty()) root_.at("steps").fail("needs at least one step");
    if (const auto cover = root_.find("cover")) lesson_.cover = cover->whole(1, lesson_.steps.size()) - 1;
    return std::move(lesson_);
  }

 private:
  const LessonKnob& knob_named(const std::string& name, const Place& place) const {
    if (const LessonKnob* knob = lesson_.knob(name)) return *knob;
    std::vector<std::string> names;
    for (const LessonKnob& knob : lesson_.knobs) names.push_back(knob.name);
    throw InputError(place,
                     "there is no knob " + ticked(name) + (names.empty() ? "" : did_you_mean(name, names)));
  }

  [[nodiscard]] std::string scene_named(const Node& node) const {
    std::vector<std::string> names;
    for (const yaml::Entry& scene : lesson_.scenes) names.push_back(scene.key);
    return names[node.choice(names)];
  }

  [[nodiscard]] KnobSettings read_settings(const Node& node) const {
    KnobSettings settings;
    for (const yaml::Entry& entry : node.entries())
      if (entry.key == kSceneKnob)
        settings[kSceneKnob] = scene_named(entry.value);
      else
        settings[knob_named(entry.key, entry.place).name] = entry.value.text();
    return settings;
  }

  void read_runs(const Node& node, LessonStep& step) const {
    if (node.is_scalar()) {
      step.runs_knob = node.text();
      for (const auto& [value, label] : knob_named(node.text(), node.place()).stops)
        step.runs.push_back({{label, node.place()}, {{step.runs_knob, value}}});
    } else if (node.is_list()) {
      for (const Node& label : node.items()) step.runs.push_back({written(label)});
    } else {
      for (const yaml::Entry& run : node.entries())
        step.runs.push_back({{run.key, run.place}, read_settings(run.value)});
    }
    if (step.runs.empty() || step.runs.size() > 32) node.fail("must name from 1 to 32 runs");
  }

  void read_figures(const Node& node, LessonStep& step) const {
    if (const auto runs = node.find("runs")) read_runs(*runs, step);
    if (const auto charts = node.find("charts"))
      for (const Node& chart : charts->one_or_more()) step.charts.push_back(read_chart(chart));
    if (const auto table = node.find("table"))
      for (const yaml::Entry& entry : table->entries()) {
        TablePlanRow& row = step.table.emplace_back(TablePlanRow{{entry.key, entry.place}});
        for (const Node& cell : entry.value.one_or_more()) row.cells.push_back(written(cell));
        if (row.cells.size() != 1 && row.cells.size() != step.runs.size())
          entry.value.fail("must hold one text, or one for each of the `runs`");
      }
    if (step.charts.empty() && step.table.empty()) return;
    if (step.runs.empty()) node.fail("needs `runs` for its charts or its table");
    if (step.charts.size() > 4) node.at("charts").fail("has room for four at most");
    step.exhibit = Exhibit::Figures;
  }

  void read_look(const Node& node, LessonStep& step) const {
    if (const auto view = node.find("view")) {
      std::vector<std::string> views{kViewKeys.begin(), kViewKeys.end()};
      views.insert(views.end(),
                   {"code", "figures", "buffers", "ladder", "occupancy", "roofline", "timeline"});
      const std::size_t chosen = view->choice(views);
      step.exhibit =
          chosen < kViewKeys.size() ? Exhibit::Stage : static_cast<Exhibit>(chosen - kViewKeys.size() + 1);
      if (step.exhibit == Exhibit::Stage) step.view = static_cast<View>(chosen);
      if (step.exhibit == Exhibit::Figures && step.charts.empty() && step.table.empty())
        view->fail("needs `charts` or a `table`");
      if (step.exhibit == Exhibit::Buffers) std::ignore = node.at("buffers");  // Refuses its absence.
      if (step.exhibit == Exhibit::Code && step.runs.size() > 4)
        node.at("runs").fail("has room for four listings at most");
    }
    if (const auto look = node.find("data")) step.data = read_data_look(*look);
    if (const auto element = node.find("element")) step.element = written(*element);
    for (const char* key : {"data", "element"})
      if (node.find(key) && step.view != View::Data) node.at(key).fail("goes only with `view: data`");
    if (const auto aside = node.find("beside"))
      step.aside = static_cast<Aside>(
          1 + aside->choice({"values", "occupancy", "roofline", "instructions", "findings"}));
    // A step that names an opcode most likely speaks of it.
    const auto instructions = node.find("instructions"), at = node.find("at");
    step.by_instruction = instructions ? instructions->boolean() : at && at->is_map() && at->find("opcode");
    if (const auto camera = node.find("camera")) step.camera = read_camera(*camera);
    if (const auto way = node.find("as"))
      step.buffer_view = static_cast<BufferView>(way->choice({"table", "heat map", "image"}));
    step.highlights = written_list(node, "highlight");
    step.lines = written_list(node, "lines");
    step.buffers = written_list(node, "buffers");
    if (step.buffers.size() > 4) node.at("buffers").fail("has room for four at most");
  }

  LessonStep read_step(const Node& node, std::vector<std::string> keys) {
    keys.insert(keys.end(), {"title",  "text",    "scene",     "set",    "knobs",          "at",
                             "from",   "host_at", "lane",      "claims", "may_be_refused", "view",
                             "beside", "camera",  "highlight", "lines",  "buffers",        "as",
                             "runs",   "charts",  "table",     "data",   "element",        "instructions"});
    node.allow_keys(keys);
    LessonStep step{written(node.at("title")), written(node.at("text"))};
    step.place = node.place();
    if (const auto scene = node.find("scene")) scene_ = scene_named(*scene);
    if (const auto settings = node.find("set")) step.settings = read_settings(*settings);
    step.settings.try_emplace(kSceneKnob, scene_);
    for (const LessonKnob& knob : lesson_.knobs) step.settings.try_emplace(knob.name, knob.start);
    for (const Written& name : written_list(node, "knobs")) {
      const LessonKnob& knob = knob_named(name.text, name.place);
      if (std::ranges::count(knob.stops, step.settings[knob.name], &LessonKnob::Stop::value) == 0)
        throw InputError(name.place,
                         fmt::format("`set` puts `{}` at a value that the knob does not offer", knob.name));
      step.knobs.push_back(knob.name);
    }
    step.at = node.find("at") ? read_event(node.at("at")) : LessonEvent{.place = node.place()};
    if (const auto from = node.find("from")) step.from = read_event(*from);
    if (const auto share = node.find("host_at")) step.host_share = read_share(*share);
    if (const auto lane = node.find("lane")) step.lane = written(*lane);
    if (const auto refused = node.find("may_be_refused")) step.may_be_refused = refused->boolean();
    if (const auto ask = node.find("ask")) step.question = read_question(*ask);
    step.claims = written_list(node, "claims");
    read_figures(node, step);
    read_look(node, step);
    return step;
  }

  std::optional<std::string> read_code(const Node& node) {
    const auto source = node.find("source"), code = node.find("code");
    if (!source) return code ? std::optional(code->text()) : std::nullopt;
    if (code) source->fail("cannot be given together with `code`");
    lesson_.files.push_back(path_from(lesson_.file, source->text()));
    try {
      return read_text_file(lesson_.files.back(), limits_);
    } catch (const InputError& error) {
      throw InputError(source->place(), error.what());
    }
  }

  LessonTask::Wrong read_wrong(const Node& node, const LessonTask& task) {
    node.allow_keys({"source", "code", "change", "fails"});
    const std::optional<std::string> own = read_code(node);
    if (!own && !(node.find("change") && task.solution_code))
      node.fail("needs `source`, `code`, or a `change` to the solution's code");
    std::string code = own ? *own : *task.solution_code;
    if (const auto changes = node.find("change"))
      for (const yaml::Entry& change : changes->entries()) {
        if (change.key.empty() || !contains(code, change.key))
          throw InputError(change.place, "the code has no " + ticked(change.key));
        replace_all(code, change.key, change.value.text());
      }
    return {code, node.at("fails").text(), node.place()};
  }

  void read_checking(const Node& node, LessonTask& task) {
    if (const auto cases = node.find("cases")) {
      task.cases.emplace();
      for (const Node& each : cases->items()) task.cases->push_back(read_settings(each));
      if (task.cases->size() > 32) cases->fail("must list 32 cases at most");
    }
    if (const auto inputs = node.find("inputs")) {
      task.inputs.emplace();
      for (const Node& each : inputs->one_or_more())
        task.inputs->push_back(static_cast<TaskInput>(
            1 + each.choice({"negative", "equal", "largest first", "largest last", "leftovers"})));
    }
    if (const auto example = node.find("example")) task.example = read_settings(*example);
    if (const auto wrong = node.find("wrong"))
      for (const Node& each : wrong->one_or_more()) task.wrong.push_back(read_wrong(each, task));
    task.harmless = written_list(node, "harmless");
  }

  void read_solution(const Node& node, LessonTask& task) {
    node.allow_keys({"source", "code", "set", "text"});
    task.solution_code = read_code(node);
    if (const auto settings = node.find("set")) task.solution_settings = read_settings(*settings);
    if (!task.solution_code && task.solution_settings.empty()) node.fail("needs `source`, `code` or `set`");
    task.solution_text = written_or_none(node, "text");
  }

  void read_task(const Node& node) {
    lesson_.steps.push_back(read_step(node, {"hints", "solution", "results", "tolerance", "at_most", "cases",
                                             "inputs", "example", "wrong", "harmless"}));
    LessonTask& task = lesson_.task.emplace();
    task.hints = written_list(node, "hints");
    task.results = written_list(node, "results");
    if (task.results.empty()) node.fail("needs `results`: the buffers that must match the solution's");
    read_solution(node.at("solution"), task);
    read_checking(node, task);
    if (const auto tolerance = node.find("tolerance")) task.tolerance = tolerance->real(0);
    if (const auto limits = node.find("at_most"))
      for (const Node& limit : limits->one_or_more()) {
        limit.allow_keys({"figure", "limit", "label"});
        task.limits.push_back(
            {written(limit.at("figure")), written(limit.at("label")), limit.at("limit").real()});
      }
  }

  Node root_;
  Limits limits_;
  Lesson lesson_;
  std::string scene_;  // A step keeps the scene of the one before.
};

}  // namespace

const LessonKnob* Lesson::knob(std::string_view name) const {
  const auto found = std::ranges::find(knobs, name, &LessonKnob::name);
  return found == knobs.end() ? nullptr : &*found;
}

std::shared_ptr<const Lesson> load_lesson(const std::string& file, const Limits& limits) {
  return std::make_shared<const Lesson>(LessonReader(file, limits).read());
}

}  // namespace warpwalk
