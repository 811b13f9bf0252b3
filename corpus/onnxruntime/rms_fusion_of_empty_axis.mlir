// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<> : tensor<0x0xf32>
// input: dense<> : tensor<0xf32>
// why: The ops are fused as a norm, whose kernel refuses an empty axis.
module attributes {onnx.opset = 15 : i64} {
  func.func @main(%arg0: tensor<0x0xf32>, %arg1: tensor<0xf32>) -> tensor<0x0xf32> {
    %0 = "onnx.Constant"() <{value = dense<2.000000e+00> : tensor<f32>}> : () -> tensor<f32>
    %1 = "onnx.Pow"(%arg0, %0) : (tensor<0x0xf32>, tensor<f32>) -> tensor<0x0xf32>
    %2 = "onnx.ReduceMean"(%1) <{axes = array<i64: -1>}> : (tensor<0x0xf32>) -> tensor<0x1xf32>
    %3 = "onnx.Add"(%2, %0) : (tensor<0x1xf32>, tensor<f32>) -> tensor<0x1xf32>
    %4 = "onnx.Sqrt"(%3) : (tensor<0x1xf32>) -> tensor<0x1xf32>
    %5 = "onnx.Div"(%arg0, %4) : (tensor<0x0xf32>, tensor<0x1xf32>) -> tensor<0x0xf32>
    %6 = "onnx.Mul"(%5, %arg1) : (tensor<0x0xf32>, tensor<0xf32>) -> tensor<0x0xf32>
    return %6 : tensor<0x0xf32>
  }
}
