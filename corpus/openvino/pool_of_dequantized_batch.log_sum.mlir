// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<[[[1.0]], [[2.0]]]> : tensor<2x1x1xf32>
// expect: dense<[[[0.0]], [[0.6931472]]]> : tensor<2x1x1xf32>
// observed: dense<[[[0.0]], [[0xFF800000]]]> : tensor<2x1x1xf32>
// why: The second image of the batch comes out as zero.
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<2x1x1xf32>) -> tensor<2x1x1xf32> {
    %0 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.QuantizeLinear"(%arg0, %0) : (tensor<2x1x1xf32>, tensor<f32>) -> tensor<2x1x1xui8>
    %2 = "onnx.DequantizeLinear"(%1, %0) : (tensor<2x1x1xui8>, tensor<f32>) -> tensor<2x1x1xf32>
    %3 = "onnx.Constant"() <{value = dense<1> : tensor<1xi64>}> : () -> tensor<1xi64>
    %4 = "onnx.ReduceLogSum"(%2, %3) : (tensor<2x1x1xf32>, tensor<1xi64>) -> tensor<2x1x1xf32>
    return %4 : tensor<2x1x1xf32>
  }
}
