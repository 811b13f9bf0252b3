// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<[[[1.0], [2.0]], [[3.0], [4.0]]]> : tensor<2x2x1xf32>
// input: dense<0.0> : tensor<1x2x2xf32>
// input: dense<1.0> : tensor<1x2x1xf32>
// expect: dense<[[[0.9950548, 0.9950548], [0.9993293, 0.9993293]]]> : tensor<1x2x2xf32>
// expect: dense<0.0> : tensor<2x1x2x2xf32>
// observed: dense<[[[0.9640276, 0.9640276], [0.9993293, 0.9993293]]]> : tensor<1x2x2xf32>
// observed: dense<0.0> : tensor<2x1x2x2xf32>
// why: Where two RNNs share an input, one reads it with its steps and its batch swapped.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<2x2x1xf32>, %arg1: tensor<1x2x2xf32>, %arg2: tensor<1x2x1xf32>) -> (tensor<1x2x2xf32>, tensor<2x1x2x2xf32>) {
    %0:2 = "onnx.RNN"(%arg0, %arg2, %arg1) <{hidden_size = 2 : i64}> : (tensor<2x2x1xf32>, tensor<1x2x1xf32>, tensor<1x2x2xf32>) -> (tensor<2x1x2x2xf32>, tensor<1x2x2xf32>)
    %1 = "onnx.Constant"() <{value = dense<0.000000e+00> : tensor<1x2x1xf32>}> : () -> tensor<1x2x1xf32>
    %2 = "onnx.Constant"() <{value = dense<0.000000e+00> : tensor<1x2x2xf32>}> : () -> tensor<1x2x2xf32>
    %3:2 = "onnx.RNN"(%arg0, %1, %2) <{hidden_size = 2 : i64}> : (tensor<2x2x1xf32>, tensor<1x2x1xf32>, tensor<1x2x2xf32>) -> (tensor<2x1x2x2xf32>, tensor<1x2x2xf32>)
    return %0#1, %3#0 : tensor<1x2x2xf32>, tensor<2x1x2x2xf32>
  }
}
