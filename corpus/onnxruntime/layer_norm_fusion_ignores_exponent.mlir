// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: miscompile
// input: dense<[[1.0, 2.0]]> : tensor<1x2xf32>
// input: dense<0.0> : tensor<1xf32>
// input: dense<1.0> : tensor<1xf32>
// input: dense<0.0> : tensor<1xf32>
// expect: dense<[[-0.35355338, 0.35355338]]> : tensor<1x2xf32>
// observed: dense<[[-0.4472136, 0.4472136]]> : tensor<1x2xf32>
// why: LayerNormFusion does not check that the power is 2.
module attributes {onnx.opset = 23 : i64} {
  func.func @main(%arg0: tensor<1x2xf32>, %arg1: tensor<1xf32>, %arg2: tensor<1xf32>, %arg3: tensor<1xf32>) -> tensor<1x2xf32> {
    %0 = "onnx.Constant"() <{value = dense<1> : tensor<1xi64>}> : () -> tensor<1xi64>
    %1 = "onnx.ReduceMean"(%arg0, %0) : (tensor<1x2xf32>, tensor<1xi64>) -> tensor<1x1xf32>
    %2 = "onnx.Sub"(%arg0, %1) : (tensor<1x2xf32>, tensor<1x1xf32>) -> tensor<1x2xf32>
    %3 = "onnx.Pow"(%2, %arg1) : (tensor<1x2xf32>, tensor<1xf32>) -> tensor<1x2xf32>
    %4 = "onnx.ReduceMean"(%3, %0) : (tensor<1x2xf32>, tensor<1xi64>) -> tensor<1x1xf32>
    %5 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %6 = "onnx.Add"(%4, %5) : (tensor<1x1xf32>, tensor<f32>) -> tensor<1x1xf32>
    %7 = "onnx.Sqrt"(%6) : (tensor<1x1xf32>) -> tensor<1x1xf32>
    %8 = "onnx.Div"(%2, %7) : (tensor<1x2xf32>, tensor<1x1xf32>) -> tensor<1x2xf32>
    %9 = "onnx.Mul"(%arg2, %8) : (tensor<1xf32>, tensor<1x2xf32>) -> tensor<1x2xf32>
    %10 = "onnx.Add"(%9, %arg3) : (tensor<1x2xf32>, tensor<1xf32>) -> tensor<1x2xf32>
    return %10 : tensor<1x2xf32>
  }
}
