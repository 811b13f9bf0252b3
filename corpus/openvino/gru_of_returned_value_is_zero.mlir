// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0.0> : tensor<2x2x1xf32>
// expect: dense<0.0> : tensor<2x2xf32>
// expect: dense<[[[[0.114914894], [0.114914894]], [[0.20703414], [0.20703414]]], [[[0.20703414], [0.20703414]], [[0.114914894], [0.114914894]]]]> : tensor<2x2x2x1xf32>
// observed: dense<0.0> : tensor<2x2xf32>
// observed: dense<0.0> : tensor<2x2x2x1xf32>
// why: A bidirectional GRU gives zeros when its input is also flattened and returned.
module attributes {onnx.opset = 19 : i64} {
  func.func @main(%arg0: tensor<2x2x1xf32>) -> (tensor<2x2xf32>, tensor<2x2x2x1xf32>) {
    %0 = "onnx.Abs"(%arg0) : (tensor<2x2x1xf32>) -> tensor<2x2x1xf32>
    %1 = "onnx.Flatten"(%0) : (tensor<2x2x1xf32>) -> tensor<2x2xf32>
    %2 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<2x3x1xf32>}> : () -> tensor<2x3x1xf32>
    %3 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<2x6xf32>}> : () -> tensor<2x6xf32>
    %4:2 = "onnx.GRU"(%0, %2, %2, %3) <{direction = "bidirectional", hidden_size = 1 : i64}> : (tensor<2x2x1xf32>, tensor<2x3x1xf32>, tensor<2x3x1xf32>, tensor<2x6xf32>) -> (tensor<2x2x2x1xf32>, tensor<2x2x1xf32>)
    return %1, %4#0 : tensor<2x2xf32>, tensor<2x2x2x1xf32>
  }
}
