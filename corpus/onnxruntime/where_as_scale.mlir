// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<0> : tensor<i8>
// input: dense<false> : tensor<i1>
// why: WhereDummyDq takes a Where that gives a scale for one that is quantised, and two nodes get one name.
module attributes {onnx.opset = 23 : i64} {
  func.func @main(%arg0: tensor<i8>, %arg1: tensor<i1>) -> tensor<i8> {
    %0 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.Constant"() <{value = dense<0> : tensor<i8>}> : () -> tensor<i8>
    %2 = "onnx.DequantizeLinear"(%arg0, %0, %1) : (tensor<i8>, tensor<f32>, tensor<i8>) -> tensor<f32>
    %3 = "onnx.Where"(%arg1, %2, %0) : (tensor<i1>, tensor<f32>, tensor<f32>) -> tensor<f32>
    %4 = "onnx.QuantizeLinear"(%0, %3, %1) : (tensor<f32>, tensor<f32>, tensor<i8>) -> tensor<i8>
    return %4 : tensor<i8>
  }
}
