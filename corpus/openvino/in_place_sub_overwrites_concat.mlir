// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0.0> : tensor<1x2x1xf32>
// input: dense<-1> : tensor<1xi64>
// expect: dense<0.0> : tensor<1x4x1xf32>
// expect: dense<-1.0> : tensor<2xf32>
// observed: dense<[[[-1.0], [-1.0], [0.0], [0.0]]]> : tensor<1x4x1xf32>
// observed: dense<-1.0> : tensor<2xf32>
// why: A Sub of a reshaped value overwrites what a Concat reads.
module attributes {onnx.opset = 20 : i64} {
  func.func @main(%arg0: tensor<1x2x1xf32>, %arg1: tensor<1xi64>) -> (tensor<1x4x1xf32>, tensor<?xf32>) {
    %0 = "onnx.Constant"() <{value = dense<0.000000e+00> : tensor<1x2x1xf32>}> : () -> tensor<1x2x1xf32>
    %1 = "onnx.Constant"() <{value = dense<0.000000e+00> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
    %2:2 = "onnx.RNN"(%0, %1, %1) <{hidden_size = 1 : i64}> : (tensor<1x2x1xf32>, tensor<1x1x1xf32>, tensor<1x1x1xf32>) -> (tensor<1x1x2x1xf32>, tensor<1x2x1xf32>)
    %3 = "onnx.Constant"() <{value = dense<[0, 2, 1]> : tensor<3xi64>}> : () -> tensor<3xi64>
    %4 = "onnx.Reshape"(%2#0, %3) : (tensor<1x1x2x1xf32>, tensor<3xi64>) -> tensor<1x2x1xf32>
    %5 = "onnx.Concat"(%4, %arg0) <{axis = -2 : i64}> : (tensor<1x2x1xf32>, tensor<1x2x1xf32>) -> tensor<1x4x1xf32>
    %6 = "onnx.Reshape"(%4, %arg1) : (tensor<1x2x1xf32>, tensor<1xi64>) -> tensor<?xf32>
    %7 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %8 = "onnx.Sub"(%6, %7) : (tensor<?xf32>, tensor<1xf32>) -> tensor<?xf32>
    return %5, %8 : tensor<1x4x1xf32>, tensor<?xf32>
  }
}
