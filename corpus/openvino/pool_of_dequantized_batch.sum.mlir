// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0.0> : tensor<2x1x1xf32>
// expect: dense<1.0> : tensor<2x1x1xf32>
// observed: dense<[[[1.0]], [[0.0]]]> : tensor<2x1x1xf32>
// why: The second image of the batch comes out as zero.
module attributes {onnx.opset = 22 : i64} {
  func.func @main(%arg0: tensor<2x1x1xf32>) -> tensor<2x1x1xf32> {
    %0 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.Constant"() <{value = dense<1> : tensor<i8>}> : () -> tensor<i8>
    %2 = "onnx.QuantizeLinear"(%arg0, %0, %1) : (tensor<2x1x1xf32>, tensor<f32>, tensor<i8>) -> tensor<2x1x1xi8>
    %3 = "onnx.DequantizeLinear"(%2, %0) : (tensor<2x1x1xi8>, tensor<f32>) -> tensor<2x1x1xf32>
    %4 = "onnx.Constant"() <{value = dense<1> : tensor<1xi64>}> : () -> tensor<1xi64>
    %5 = "onnx.ReduceSum"(%3, %4) : (tensor<2x1x1xf32>, tensor<1xi64>) -> tensor<2x1x1xf32>
    return %5 : tensor<2x1x1xf32>
  }
}
