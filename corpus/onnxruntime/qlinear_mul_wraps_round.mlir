// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: miscompile
// input: dense<1> : tensor<i8>
// input: dense<1> : tensor<i8>
// input: dense<4763.6816> : tensor<f32>
// input: dense<256.0> : tensor<f32>
// input: dense<6.1035156e-05> : tensor<f32>
// input: dense<0> : tensor<i8>
// expect: dense<127> : tensor<i8>
// observed: dense<-128> : tensor<i8>
// why: A quantised product that is beyond 32 bits saturates at the wrong end.
module attributes {onnx.opset = 18 : i64} {
  func.func @main(%arg0: tensor<i8>, %arg1: tensor<i8>, %arg2: tensor<f32>, %arg3: tensor<f32>, %arg4: tensor<f32>, %arg5: tensor<i8>) -> tensor<i8> {
    %0 = "onnx.DequantizeLinear"(%arg0, %arg2) : (tensor<i8>, tensor<f32>) -> tensor<f32>
    %1 = "onnx.DequantizeLinear"(%arg1, %arg3) : (tensor<i8>, tensor<f32>) -> tensor<f32>
    %2 = "onnx.Mul"(%0, %1) : (tensor<f32>, tensor<f32>) -> tensor<f32>
    %3 = "onnx.QuantizeLinear"(%2, %arg4, %arg5) : (tensor<f32>, tensor<f32>, tensor<i8>) -> tensor<i8>
    return %3 : tensor<i8>
  }
}
