// target: onnxruntime
// options: session.x64quantprecision=1
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// reason: NOT_IMPLEMENTED : Failed to find kernel for com.microsoft.QLinearConv(1) (node:'QLinearConv2_token_1' ep:'CPUExecutionProvider'). Op with name (QLinearConv2_token_1) domain (com.microsoft) and type (QLinearConv) kernel is not supported in CPUExecutionProvider. Encountered following errors: (Kernel found kernel in the supported version range (node_version: 1). However the types are incompatible. This op has been implemented only for the following types (tensor(uint8),), but the node in the model has the following type (tensor(int8)) Kernel found kernel in the supported version range (node_vers
// input: dense<0> : tensor<1x1x2xi8>
// input: dense<1.0> : tensor<f32>
// input: dense<0> : tensor<i8>
// input: dense<1.0> : tensor<f32>
// input: dense<1.0> : tensor<f32>
// input: dense<0> : tensor<i8>
// why: The option makes the weights unsigned although the input is signed, and no kernel takes that pair.
module attributes {onnx.opset = 14 : i64} {
  func.func @main(%arg0: tensor<1x1x2xi8>, %arg1: tensor<f32>, %arg2: tensor<i8>, %arg3: tensor<f32>, %arg4: tensor<f32>, %arg5: tensor<i8>) -> tensor<1x1x1xi8> {
    %0 = "onnx.Constant"() <{value = dense<0> : tensor<i8>}> : () -> tensor<i8>
    %1 = "onnx.Constant"() <{value = dense<[[[0, 86]]]> : tensor<1x1x2xi8>}> : () -> tensor<1x1x2xi8>
    %2 = "onnx.QLinearConv"(%arg0, %arg1, %arg2, %1, %arg3, %0, %arg4, %arg5) : (tensor<1x1x2xi8>, tensor<f32>, tensor<i8>, tensor<1x1x2xi8>, tensor<f32>, tensor<i8>, tensor<f32>, tensor<i8>) -> tensor<1x1x1xi8>
    return %2 : tensor<1x1x1xi8>
  }
}
