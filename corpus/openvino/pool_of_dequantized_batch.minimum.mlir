// target: openvino
// versions: reproduces on OpenVINO 2026.5.1
// verdict: miscompile
// input: dense<0> : tensor<2x1x1xui8>
// input: dense<0.0> : tensor<2x1x1xf32>
// expect: dense<-1.0> : tensor<2x1x1xf32>
// observed: dense<[[[-1.0]], [[0.0]]]> : tensor<2x1x1xf32>
// why: The second image of the batch comes out as zero.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<2x1x1xui8>, %arg1: tensor<2x1x1xf32>) -> tensor<2x1x1xf32> {
    %0 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.Constant"() <{value = dense<1> : tensor<ui8>}> : () -> tensor<ui8>
    %2 = "onnx.DequantizeLinear"(%arg0, %0, %1) : (tensor<2x1x1xui8>, tensor<f32>, tensor<ui8>) -> tensor<2x1x1xf32>
    %3 = "onnx.Add"(%2, %arg1) : (tensor<2x1x1xf32>, tensor<2x1x1xf32>) -> tensor<2x1x1xf32>
    %4 = "onnx.QuantizeLinear"(%3, %0) : (tensor<2x1x1xf32>, tensor<f32>) -> tensor<2x1x1xui8>
    %5 = "onnx.DequantizeLinear"(%4, %0, %1) : (tensor<2x1x1xui8>, tensor<f32>, tensor<ui8>) -> tensor<2x1x1xf32>
    %6 = "onnx.Constant"() <{value = dense<1> : tensor<1xi64>}> : () -> tensor<1xi64>
    %7 = "onnx.ReduceMin"(%5, %6) : (tensor<2x1x1xf32>, tensor<1xi64>) -> tensor<2x1x1xf32>
    return %7 : tensor<2x1x1xf32>
  }
}
