// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0.22048415> : tensor<1xf32>
// expect: dense<1.0> : tensor<1xf32>
// observed: dense<0.9999988> : tensor<1xf32>
// why: The front end adds an epsilon that ONNX does not have, so the error grows as the input shrinks.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<1xf32>) -> tensor<1xf32> {
    %0 = "onnx.LpNormalization"(%arg0) : (tensor<1xf32>) -> tensor<1xf32>
    return %0 : tensor<1xf32>
  }
}
