// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<0.0> : tensor<1x1xf32>
// input: dense<0.0> : tensor<f64>
// input: dense<0.0> : tensor<1xf64>
// input: dense<0.0> : tensor<1xf64>
// why: LayerNormFusion takes in a leading Cast, whatever type it converts from.
module attributes {onnx.opset = 16 : i64} {
  func.func @main(%arg0: tensor<1x1xf32>, %arg1: tensor<f64>, %arg2: tensor<1xf64>, %arg3: tensor<1xf64>) -> tensor<1x1xf64> {
    %0 = "onnx.Cast"(%arg0) <{to = 11 : i64}> : (tensor<1x1xf32>) -> tensor<1x1xf64>
    %1 = "onnx.ReduceMean"(%0) <{axes = array<i64: 1>}> : (tensor<1x1xf64>) -> tensor<1x1xf64>
    %2 = "onnx.Sub"(%0, %1) : (tensor<1x1xf64>, tensor<1x1xf64>) -> tensor<1x1xf64>
    %3 = "onnx.Pow"(%2, %arg1) : (tensor<1x1xf64>, tensor<f64>) -> tensor<1x1xf64>
    %4 = "onnx.ReduceMean"(%3) <{axes = array<i64: 1>}> : (tensor<1x1xf64>) -> tensor<1x1xf64>
    %5 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f64>}> : () -> tensor<f64>
    %6 = "onnx.Add"(%4, %5) : (tensor<1x1xf64>, tensor<f64>) -> tensor<1x1xf64>
    %7 = "onnx.Sqrt"(%6) : (tensor<1x1xf64>) -> tensor<1x1xf64>
    %8 = "onnx.Div"(%2, %7) : (tensor<1x1xf64>, tensor<1x1xf64>) -> tensor<1x1xf64>
    %9 = "onnx.Mul"(%8, %arg2) : (tensor<1x1xf64>, tensor<1xf64>) -> tensor<1x1xf64>
    %10 = "onnx.Add"(%9, %arg3) : (tensor<1x1xf64>, tensor<1xf64>) -> tensor<1x1xf64>
    return %10 : tensor<1x1xf64>
  }
}
