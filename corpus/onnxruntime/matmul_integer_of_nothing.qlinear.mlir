// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: miscompile
// input: dense<> : tensor<0xui8>
// input: dense<1.0> : tensor<f32>
// input: dense<0> : tensor<ui8>
// input: dense<1.0> : tensor<f32>
// input: dense<0> : tensor<ui8>
// input: dense<> : tensor<0xui8>
// input: dense<1.0> : tensor<f32>
// input: dense<1> : tensor<ui8>
// expect: dense<1> : tensor<ui8>
// observed: dense<0> : tensor<ui8>
// why: With nothing to sum, QLinearMatMul does not give its zero point.
module attributes {onnx.opset = 22 : i64} {
  func.func @main(%arg0: tensor<0xui8>, %arg1: tensor<f32>, %arg2: tensor<ui8>, %arg3: tensor<f32>, %arg4: tensor<ui8>, %arg5: tensor<0xui8>, %arg6: tensor<f32>, %arg7: tensor<ui8>) -> tensor<ui8> {
    %0 = "onnx.QLinearMatMul"(%arg0, %arg1, %arg2, %arg5, %arg3, %arg4, %arg6, %arg7) : (tensor<0xui8>, tensor<f32>, tensor<ui8>, tensor<0xui8>, tensor<f32>, tensor<ui8>, tensor<f32>, tensor<ui8>) -> tensor<ui8>
    return %0 : tensor<ui8>
  }
}
