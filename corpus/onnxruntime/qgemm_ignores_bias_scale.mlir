// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: miscompile
// input: dense<0> : tensor<1x1xui8>
// input: dense<0> : tensor<1x1xi8>
// input: dense<1.0> : tensor<f32>
// input: dense<0> : tensor<ui8>
// input: dense<1.0> : tensor<f32>
// input: dense<0> : tensor<i8>
// input: dense<1> : tensor<1xi32>
// input: dense<0.031857535> : tensor<f32>
// expect: dense<0.031857535> : tensor<1x1xf32>
// observed: dense<1.0> : tensor<1x1xf32>
// why: QDQSelectorActionTransformer makes a QGemm, which takes the bias's scale to be the product of the other two, whatever it is.
module attributes {onnx.opset = 13 : i64} {
  func.func @main(%arg0: tensor<1x1xui8>, %arg1: tensor<1x1xi8>, %arg2: tensor<f32>, %arg3: tensor<ui8>, %arg4: tensor<f32>, %arg5: tensor<i8>, %arg6: tensor<1xi32>, %arg7: tensor<f32>) -> tensor<1x1xf32> {
    %0 = "onnx.DequantizeLinear"(%arg0, %arg2, %arg3) : (tensor<1x1xui8>, tensor<f32>, tensor<ui8>) -> tensor<1x1xf32>
    %1 = "onnx.DequantizeLinear"(%arg1, %arg4, %arg5) : (tensor<1x1xi8>, tensor<f32>, tensor<i8>) -> tensor<1x1xf32>
    %2 = "onnx.DequantizeLinear"(%arg6, %arg7) : (tensor<1xi32>, tensor<f32>) -> tensor<1xf32>
    %3 = "onnx.Gemm"(%0, %1, %2) : (tensor<1x1xf32>, tensor<1x1xf32>, tensor<1xf32>) -> tensor<1x1xf32>
    return %3 : tensor<1x1xf32>
  }
}
