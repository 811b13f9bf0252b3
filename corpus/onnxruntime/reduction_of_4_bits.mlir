// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<0> : tensor<i4>
// why: A quantised ReduceMax is made to work on the stored integers, although it has no 4-bit form.
module attributes {onnx.opset = 21 : i64} {
  func.func @main(%arg0: tensor<i4>) -> tensor<i4> {
    %0 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.Constant"() <{value = dense<0> : tensor<i4>}> : () -> tensor<i4>
    %2 = "onnx.DequantizeLinear"(%arg0, %0, %1) : (tensor<i4>, tensor<f32>, tensor<i4>) -> tensor<f32>
    %3 = "onnx.ReduceMax"(%2) : (tensor<f32>) -> tensor<f32>
    %4 = "onnx.QuantizeLinear"(%3, %0, %1) : (tensor<f32>, tensor<f32>, tensor<i4>) -> tensor<i4>
    return %4 : tensor<i4>
  }
}
