// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: miscompile
// input: dense<0.0> : tensor<1x1xf32>
// input: dense<0.0> : tensor<1xf32>
// expect: dense<0xFFC00000> : tensor<1x1x1xf32>
// observed: dense<0xFFC00000> : tensor<1x1xf32>
// why: SimplifiedLayerNormFusion drops an epsilon's dimensions, which broadcast the result.
module attributes {onnx.opset = 17 : i64} {
  func.func @main(%arg0: tensor<1x1xf32>, %arg1: tensor<1xf32>) -> tensor<1x1x1xf32> {
    %0 = "onnx.Constant"() <{value = dense<2.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.Pow"(%arg0, %0) : (tensor<1x1xf32>, tensor<f32>) -> tensor<1x1xf32>
    %2 = "onnx.ReduceMean"(%1) <{axes = array<i64: 1>}> : (tensor<1x1xf32>) -> tensor<1x1xf32>
    %3 = "onnx.Constant"() <{value = dense<0.000000e+00> : tensor<1x1x1xf32>}> : () -> tensor<1x1x1xf32>
    %4 = "onnx.Add"(%2, %3) : (tensor<1x1xf32>, tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
    %5 = "onnx.Sqrt"(%4) : (tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
    %6 = "onnx.Div"(%arg0, %5) : (tensor<1x1xf32>, tensor<1x1x1xf32>) -> tensor<1x1x1xf32>
    %7 = "onnx.Mul"(%6, %arg1) : (tensor<1x1x1xf32>, tensor<1xf32>) -> tensor<1x1x1xf32>
    return %7 : tensor<1x1x1xf32>
  }
}
