// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: miscompile
// input: dense<0.0> : tensor<f32>
// expect: dense<0.0> : tensor<1xf32>
// observed: dense<0.0> : tensor<f32>
// why: GeluFusion drops the dimensions of a constant, which broadcast the result.
module attributes {onnx.opset = 19 : i64} {
  func.func @main(%arg0: tensor<f32>) -> tensor<1xf32> {
    %0 = "onnx.Constant"() <{value = dense<1.4142135> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.Div"(%arg0, %0) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %2 = "onnx.Erf"(%1) : (tensor<f32>) -> tensor<f32>
    %3 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %4 = "onnx.Add"(%2, %3) : (tensor<f32>, tensor<1xf32>) -> tensor<1xf32>
    %5 = "onnx.Mul"(%arg0, %4) : (tensor<f32>, tensor<1xf32>) -> tensor<1xf32>
    %6 = "onnx.Constant"() <{value = dense<5.000000e-01> : tensor<f32>}> : () -> tensor<f32>
    %7 = "onnx.Mul"(%6, %5) : (tensor<f32>, tensor<1xf32>) -> tensor<1xf32>
    return %7 : tensor<1xf32>
  }
}
