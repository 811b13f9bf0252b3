#include "fuzz/report/tracker.h"

#include "base/text.h"

#define WHAT "$symptom $expected $observed $cause"
#define FREE_FORM "Description=" WHAT "\nTo reproduce=$steps\nVersions=$versions"

/* The headings are those of each repository's .github/ISSUE_TEMPLATE, where it has one for this. */
static const mf_tracker trackers[] = {
    {"xla", "https://github.com/openxla/xla/issues", FREE_FORM},
    {"mlir", "https://github.com/llvm/llvm-project/issues", FREE_FORM},
    {"litert", "https://github.com/google-ai-edge/LiteRT/issues", FREE_FORM},
    {"tensorflow", "https://github.com/tensorflow/tensorflow/issues",
     "Issue type=Bug\n"
     "Have you reproduced the bug with TF nightly?=$nightly\n"
     "Source=$source\n"
     "TensorFlow version=$versions\n"
     "Custom code=Yes\n"
     "OS platform and distribution=$system\n"
     "Current behaviour?=" WHAT "\n"
     "Standalone code to reproduce the issue=$steps"},
    {"iree", "https://github.com/iree-org/iree/issues",
     "What happened?=" WHAT "\n"
     "Steps to reproduce your issue=$steps\n"
     "Version information=$versions"},
    {"onnxruntime", "https://github.com/microsoft/onnxruntime/issues",
     "Describe the issue=" WHAT "\n"
     "To reproduce=$steps\n"
     "Platform=Linux\n"
     "OS Version=$system\n"
     "ONNX Runtime Installation=$package\n"
     "ONNX Runtime Version or Commit ID=$versions\n"
     "ONNX Runtime API=Python\n"
     "Architecture=$machine\n"
     "Execution Provider=Default CPU"},
    {"openvino", "https://github.com/openvinotoolkit/openvino/issues",
     "OpenVINO Version=$versions\n"
     "Operating System=$system\n"
     "Device used for inference=CPU\n"
     "Framework=ONNX\n"
     "Issue description=" WHAT "\n"
     "Step by step reproduction=$steps"},
    {"tvm", "https://github.com/apache/tvm/issues",
     "Expected behavior=$expected\n"
     "Actual behavior=$symptom $observed $cause\n"
     "Environment=$versions\n"
     "Steps to reproduce=$steps\n"
     "Triage=* needs-triage"},
    {NULL, NULL, FREE_FORM},
};

const mf_tracker *mf_tracker_of(const char *engine) {
    const mf_tracker *tracker = trackers;
    while (tracker->engine && !(engine && mf_streq(tracker->engine, engine)))
        tracker++;
    return tracker;
}
