// target: onnxruntime
// options: session.x64quantprecision=1
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<0> : tensor<1xi8>
// input: dense<1.0> : tensor<f32>
// input: dense<0> : tensor<i8>
// input: dense<1.0> : tensor<1xf32>
// input: dense<1.0> : tensor<f32>
// input: dense<0> : tensor<i8>
// why: The option makes the weights unsigned although the input is signed, and no kernel takes that pair.
module attributes {onnx.opset = 20 : i64} {
  func.func @main(%arg0: tensor<1xi8>, %arg1: tensor<f32>, %arg2: tensor<i8>, %arg3: tensor<1xf32>, %arg4: tensor<f32>, %arg5: tensor<i8>) -> tensor<3xi8> {
    %0 = "onnx.Constant"() <{value = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
    %1 = "onnx.Constant"() <{value = dense<[[0, 0, -70]]> : tensor<1x3xi8>}> : () -> tensor<1x3xi8>
    %2 = "onnx.QLinearMatMul"(%arg0, %arg1, %arg2, %1, %arg3, %0, %arg4, %arg5) : (tensor<1xi8>, tensor<f32>, tensor<i8>, tensor<1x3xi8>, tensor<1xf32>, tensor<1xi8>, tensor<f32>, tensor<i8>) -> tensor<3xi8>
    return %2 : tensor<3xi8>
  }
}
