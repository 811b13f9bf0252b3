// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0.0> : tensor<1x1x1xf32>
// input: dense<0.0> : tensor<2x1xf32>
// expect: dense<0.0> : tensor<2x1xf32>
// expect: dense<0.0> : tensor<1x2x1xf32>
// observed: dense<[[0.0], [3.09295e-41]]> : tensor<2x1xf32>
// observed: dense<0.0> : tensor<1x2x1xf32>
// why: In a snippet, a cast that changes nothing and is returned too is only partly written.
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<1x1x1xf32>, %arg1: tensor<2x1xf32>) -> (tensor<2x1xf32>, tensor<1x2x1xf32>) {
    %0 = "onnx.Cast"(%arg1) <{to = 1 : i64}> : (tensor<2x1xf32>) -> tensor<2x1xf32>
    %1 = "onnx.Add"(%0, %arg0) : (tensor<2x1xf32>, tensor<1x1x1xf32>) -> tensor<1x2x1xf32>
    %2 = "onnx.Abs"(%1) : (tensor<1x2x1xf32>) -> tensor<1x2x1xf32>
    return %0, %2 : tensor<2x1xf32>, tensor<1x2x1xf32>
  }
}
