// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<false> : tensor<i1>
// input: dense<0> : tensor<1xi32>
// input: dense<0.0> : tensor<f32>
// input: dense<0> : tensor<1xi32>
// input: dense<1> : tensor<1xi32>
// why: QDQPropagationTransformer aborts on a value that only a branch uses.
module attributes {onnx.opset = 20 : i64} {
  func.func @main(%arg0: tensor<i1>, %arg1: tensor<1xi32>, %arg2: tensor<f32>, %arg3: tensor<1xi32>, %arg4: tensor<1xi32>) -> tensor<f32> {
    %0 = "onnx.Constant"() <{value = dense<1.000000e+00> : tensor<1xf32>}> : () -> tensor<1xf32>
    %1 = "onnx.DequantizeLinear"(%arg1, %0) : (tensor<1xi32>, tensor<1xf32>) -> tensor<1xf32>
    %2 = "onnx.Slice"(%1, %arg3, %arg4) : (tensor<1xf32>, tensor<1xi32>, tensor<1xi32>) -> tensor<?xf32>
    %3 = "onnx.If"(%arg0) ({
      "onnx.Yield"(%arg2) : (tensor<f32>) -> ()
    }, {
      %4 = "onnx.Squeeze"(%2) : (tensor<?xf32>) -> tensor<f32>
      "onnx.Yield"(%4) : (tensor<f32>) -> ()
    }) : (tensor<i1>) -> tensor<f32>
    return %3 : tensor<f32>
  }
}
