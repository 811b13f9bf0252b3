// target: onnxruntime
// options: session.qdqisint8allowed=1,session.x64quantprecision=1
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<0> : tensor<1x1xi8>
// input: dense<1.0> : tensor<f32>
// input: dense<0> : tensor<i8>
// input: dense<1.0> : tensor<1xf32>
// why: The option makes the weights unsigned although the input is signed, and no kernel takes that pair.
module attributes {onnx.opset = 20 : i64} {
  func.func @main(%arg0: tensor<1x1xi8>, %arg1: tensor<f32>, %arg2: tensor<i8>, %arg3: tensor<1xf32>) -> tensor<1x1xf32> {
    %0 = "onnx.DequantizeLinear"(%arg0, %arg1, %arg2) : (tensor<1x1xi8>, tensor<f32>, tensor<i8>) -> tensor<1x1xf32>
    %1 = "onnx.Constant"() <{value = dense<0> : tensor<1xi8>}> : () -> tensor<1xi8>
    %2 = "onnx.Constant"() <{value = dense<127> : tensor<1x1xi8>}> : () -> tensor<1x1xi8>
    %3 = "onnx.DequantizeLinear"(%2, %arg3, %1) : (tensor<1x1xi8>, tensor<1xf32>, tensor<1xi8>) -> tensor<1x1xf32>
    %4 = "onnx.Gemm"(%0, %3) : (tensor<1x1xf32>, tensor<1x1xf32>) -> tensor<1x1xf32>
    return %4 : tensor<1x1xf32>
  }
}
