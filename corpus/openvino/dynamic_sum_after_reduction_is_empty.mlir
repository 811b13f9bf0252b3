// target: openvino
// options: shapes=dynamic
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0.0> : tensor<2x1x1xf32>
// expect: dense<0.0> : tensor<2x2xf32>
// observed: dense<> : tensor<0x2xf32>
// why: With dynamic shapes, a Sum that broadcasts a reduction gives an empty tensor.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<2x1x1xf32>) -> tensor<2x2xf32> {
    %0 = "onnx.Constant"() <{value = dense<-1> : tensor<1xi64>}> : () -> tensor<1xi64>
    %1 = "onnx.ReduceMin"(%arg0, %0) <{keepdims = 0 : i64}> : (tensor<2x1x1xf32>, tensor<1xi64>) -> tensor<2x1xf32>
    %2 = "onnx.Constant"() <{value = dense<0.000000e+00> : tensor<2xf32>}> : () -> tensor<2xf32>
    %3 = "onnx.Sum"(%1, %2) : (tensor<2x1xf32>, tensor<2xf32>) -> tensor<2x2xf32>
    return %3 : tensor<2x2xf32>
  }
}
