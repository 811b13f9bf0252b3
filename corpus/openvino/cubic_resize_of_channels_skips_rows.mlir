// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// flaky: yes
// input: dense<0.0> : tensor<1x1x1x1xf32>
// input: dense<[1.0, 2.0, 3.0, 4.0]> : tensor<4xf32>
// expect: dense<0.0> : tensor<1x2x3x4xf32>
// observed: dense<[[[[0.0, 0.0, 0.0, 0.0], [1.5365222e+16, 1.5365222e+16, 1.5365222e+16, 1.5365222e+16], [1.5365222e+16, 1.5365222e+16, 1.5365222e+16, 1.5365222e+16]], [[0.0, 0.0, 0.0, 0.0], [1.5365222e+16, 1.5365222e+16, 1.5365222e+16, 1.5365222e+16], [1.5365222e+16, 1.5365222e+16, 1.5365222e+16, 1.5365222e+16]]]]> : tensor<1x2x3x4xf32>
// why: A cubic resize that also scales the channels leaves rows of the result unwritten.
module attributes {onnx.opset = 20 : i64} {
  func.func @main(%arg0: tensor<1x1x1x1xf32>, %arg1: tensor<4xf32>) -> tensor<?x?x?x?xf32> {
    %0 = "onnx.NoValue"() : () -> none
    %1 = "onnx.Resize"(%arg0, %0, %arg1) <{mode = "cubic"}> : (tensor<1x1x1x1xf32>, none, tensor<4xf32>) -> tensor<?x?x?x?xf32>
    return %1 : tensor<?x?x?x?xf32>
  }
}
