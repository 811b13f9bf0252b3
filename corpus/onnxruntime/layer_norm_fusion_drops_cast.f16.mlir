// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<0.0> : tensor<1x1xf16>
// input: dense<0.0> : tensor<f32>
// input: dense<0.0> : tensor<1xf32>
// input: dense<0.0> : tensor<1xf32>
// why: LayerNormFusion takes in a leading Cast, whatever type it converts from.
module attributes {onnx.opset = 20 : i64} {
  func.func @main(%arg0: tensor<1x1xf16>, %arg1: tensor<f32>, %arg2: tensor<1xf32>, %arg3: tensor<1xf32>) -> tensor<1x1xf32> {
    %0 = "onnx.Cast"(%arg0) <{to = 1 : i64}> : (tensor<1x1xf16>) -> tensor<1x1xf32>
    %1 = "onnx.Constant"() <{value = dense<1> : tensor<1xi64>}> : () -> tensor<1xi64>
    %2 = "onnx.ReduceMean"(%0, %1) : (tensor<1x1xf32>, tensor<1xi64>) -> tensor<1x1xf32>
    %3 = "onnx.Sub"(%0, %2) : (tensor<1x1xf32>, tensor<1x1xf32>) -> tensor<1x1xf32>
    %4 = "onnx.Pow"(%3, %arg1) : (tensor<1x1xf32>, tensor<f32>) -> tensor<1x1xf32>
    %5 = "onnx.ReduceMean"(%4, %1) : (tensor<1x1xf32>, tensor<1xi64>) -> tensor<1x1xf32>
    %6 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %7 = "onnx.Add"(%6, %5) : (tensor<f32>, tensor<1x1xf32>) -> tensor<1x1xf32>
    %8 = "onnx.Sqrt"(%7) : (tensor<1x1xf32>) -> tensor<1x1xf32>
    %9 = "onnx.Div"(%3, %8) : (tensor<1x1xf32>, tensor<1x1xf32>) -> tensor<1x1xf32>
    %10 = "onnx.Mul"(%arg2, %9) : (tensor<1xf32>, tensor<1x1xf32>) -> tensor<1x1xf32>
    %11 = "onnx.Add"(%arg3, %10) : (tensor<1xf32>, tensor<1x1xf32>) -> tensor<1x1xf32>
    return %11 : tensor<1x1xf32>
  }
}
