#include <filesystem>

#include "io/scratch_folder.hpp"
#include "unity/play.hpp"

namespace flinch::test {
namespace {

#ifdef FLINCH_HAS_ASSIMP
constexpr bool reads_fbx = true;
#else
constexpr bool reads_fbx = false;
#endif

/// A project whose controller plays one clip of the asset with the GUID `abc`.
struct OneClip : ScratchFolder {
  [[nodiscard]] Play play(const std::string& id = "7400000") const {
    TwoStates sketch;
    sketch.fields(sketch.a)["m_Motion"] = "{fileID: " + id + ", guid: abc, type: 3}";
    add("C.controller", sketch.text(), "ccc");
    return Play(unity::import_file(*this / "Assets/C.controller"));
  }
  void add(const std::string& name, const std::string& text, const std::string& guid,
           const std::string& settings = {}) const {
    std::filesystem::create_directories(std::filesystem::path(*this / ("Assets/" + name)).parent_path());
    write("Assets/" + name, text);
    write("Assets/" + name + ".meta", "fileFormatVersion: 2\nguid: " + guid + '\n' + settings);
  }
};

/// With one take, `Wave`, of two seconds.
std::string fbx_text(int mode, const std::string& custom_rate = "-1") {
  return R"(; FBX 7.4.0 project file
FBXHeaderExtension: {
  FBXVersion: 7400
}
GlobalSettings: {
  Properties70: {
    P: "TimeMode", "enum", "", "",)" +
         std::to_string(mode) + R"(
    P: "CustomFrameRate", "double", "Number", "",)" +
         custom_rate + R"(
  }
}
Objects: {
  Model: 1, "Model::Arm", "Null" {
    Version: 232
  }
  AnimationStack: 2, "AnimStack::Wave", "" {
    Properties70: {
      P: "LocalStop", "KTime", "Time", "",92372316000
    }
  }
  AnimationLayer: 3, "AnimLayer::Base", "" {
  }
  AnimationCurveNode: 4, "AnimCurveNode::T", "" {
  }
  AnimationCurve: 5, "AnimCurve::", "" {
    KeyTime: *2 {
      a: 0,92372316000
    }
    KeyValueFloat: *2 {
      a: 0,1
    }
  }
}
Connections: {
  C: "OO",1,0
  C: "OO",3,2
  C: "OO",4,3
  C: "OP",4,1, "Lcl Translation"
  C: "OP",5,4, "d|X"
}
)";
}

const std::string listed_clips = R"(ModelImporter:
  fileIDToRecycleName:
    7400000: Throw
  animations:
    clipAnimations:
    - name: mixamo.com
      internalID: 0
      firstFrame: 0
      lastFrame: 30
    - name: Renamed
      internalID: 42
      firstFrame: 0
      lastFrame: 90
    - name: Throw
      firstFrame: 12
      lastFrame: 72
      loopTime: 1
      events:
      - time: 0.25
        functionName: Axe
        floatParameter: 1.5
)";

TEST_CASE_METHOD(OneClip,
                 "A clip in a model has the frames, loop and events of the .meta, at the model's rate") {
  const auto [text, rate] =
      GENERATE(std::pair{fbx_text(11), 24.0}, std::pair{fbx_text(3), 60.0},
               std::pair{fbx_text(14, "12.5"), 12.5}, std::pair{fbx_text(0), 0.0},
               std::pair{std::string("version https://git-lfs.github.com/spec/v1\n"), 0.0});
  add("Hero.FBX", text, "abc", listed_clips);
  const Play run = play();
  const bool is_read = reads_fbx && rate != 0;
  const Clip& clip = run.definition.clips()[0];
  CHECK((clip.name == "Throw" && clip.loop));
  CHECK(clip.length == 60 / (is_read ? rate : 30));
  REQUIRE(clip.events.size() == 1);
  CHECK(clip.events[0].at == clip.length / 4);
  CHECK((*clip.events[0].meta)["float"].as_number() == 1.5);
  CHECK(run.remarked("30 frames a second") == (is_read ? "" : "Throw"));
  CHECK(mentions(run.warnings, "the frame rate of 'Hero.FBX' is taken as 30") != is_read);
}

TEST_CASE_METHOD(OneClip, "A clip in a model is found by its id, or by the name that its id follows from") {
  add("Hero@Run.fbx", fbx_text(6), "abc", listed_clips);
  const auto found = [&](const char* id) {
    const model::Clip clip = play(id).model.clips.at(0);
    return clip.name.text + ' ' + clip.length.text;
  };
  CHECK(found("42") == "Renamed 3");
  CHECK(found("-203655887218126122") == "Run 1");
  CHECK(play("5").remarked("is absent") == "Run");
}

TEST_CASE_METHOD(OneClip, "A model whose .meta lists no clips has one for each take") {
  add("Hero.fbx", fbx_text(11), "abc", "ModelImporter:\n  animations:\n    clipAnimations: []\n");
  const Play run = play();
  CHECK(run.definition.clips()[0].length == (reads_fbx ? 2 : 1));
  CHECK(run.remarked("is absent") == (reads_fbx ? "" : "Hero"));
}

TEST_CASE_METHOD(OneClip, "What Unity ignores is ignored") {
  const auto anim = [](const std::string& name) {
    return "%YAML 1.1\n--- !u!74 &7400000\nAnimationClip:\n  m_Name: " + name +
           "\n  m_AnimationClipSettings: {m_StopTime: 1}\n";
  };
  for (const char* copy :
       {"Backup~/A.anim", ".old/A.anim", "CVS/A.anim", "cvs/A.anim", ".A.anim", "A.anim~", "A.tmp"})
    add(copy, anim("Stale"), "abc");
  add("zoo/A.anim", anim("Fresh"), "abc");
  CHECK(play().model.clips.at(0).name.text == "Fresh");
}

TEST_CASE("An override controller is a variant that swaps clips, with their lengths, loops and events") {
  const Result<unity::Import> imported =
      unity::import_file("test/unity/fixtures/Assets/Knight/Squire.overrideController");
  Play run(imported);
  CHECK(run.model.extends.text == "Knight.flinch.json");
  CHECK(run.model.layers.empty());
  CHECK(run.summary.swapped_clips == 2U);
  CHECK(run.remarked("whether a clip loops") == "Slash");
  CHECK(compile(run.model));

  run.tick(15);
  CHECK(run.events() == "Strike");
  CHECK(*(*run.agent.events().begin()).meta == must(io::parse_json(R"({"string": "blade", "int": 3})")));
  run.tick(30);
  CHECK(run.shown() == "Slash 0.5 1");
  CHECK(run.fire("attack").tick(96) == "Attack/Slash");
  CHECK(run.shown() == "Stand 1.58 1");
  CHECK(run.tick() == "Move");
  CHECK(run.definition.clips()[3].name == "Slash");
  CHECK(run.definition.clips()[3].events.empty());
}

TEST_CASE_METHOD(OneClip, "An override that leads to no controller is refused") {
  const auto refusal = [&](const std::string& fields) {
    add("O.overrideController",
        "%YAML 1.1\n--- !u!221 &22100000\nAnimatorOverrideController:\n  m_ObjectHideFlags: 0\n" + fields,
        "abc");
    return brief(unity::import_file(*this / "Assets/O.overrideController").diagnostics());
  };
  CHECK(mentions(refusal("  m_Controller: {fileID: 0}\n  m_Clips: []\n"), "no controller to override"));
  CHECK(mentions(refusal("  m_Controller: {fileID: 22100000, guid: abc}\n  m_Clips: []\n"), "in a ring"));
  CHECK(mentions(refusal("  m_Controller: {fileID: 0}\n  m_Clips:\n  - m_OriginalClip: {fileID: 1}\n"),
                 "truncated"));
}

}  // namespace
}  // namespace flinch::test
