// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<0.0> : tensor<1xf32>
// input: dense<0.0> : tensor<f32>
// input: dense<1> : tensor<1xi8>
// why: MatMulIntegerToFloatFusion takes for a bias a constant that broadcasts the product.
module attributes {onnx.opset = 17 : i64} {
  func.func @main(%arg0: tensor<1xf32>, %arg1: tensor<f32>, %arg2: tensor<1xi8>) -> tensor<2xf32> {
    %0:3 = "onnx.DynamicQuantizeLinear"(%arg0) : (tensor<1xf32>) -> (tensor<1xui8>, tensor<f32>, tensor<ui8>)
    %1 = "onnx.MatMulInteger"(%0#0, %arg2, %0#2) : (tensor<1xui8>, tensor<1xi8>, tensor<ui8>) -> tensor<i32>
    %2 = "onnx.Mul"(%0#1, %arg1) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %3 = "onnx.Cast"(%1) <{to = 1 : i64}> : (tensor<i32>) -> tensor<f32>
    %4 = "onnx.Mul"(%3, %2) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %5 = "onnx.Constant"() <{value = dense<0.000000e+00> : tensor<2xf32>}> : () -> tensor<2xf32>
    %6 = "onnx.Add"(%4, %5) : (tensor<f32>, tensor<2xf32>) -> tensor<2xf32>
    return %6 : tensor<2xf32>
  }
}
