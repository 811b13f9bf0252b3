// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// input: dense<0.0> : tensor<1x6xf32>
// input: dense<0.0> : tensor<1x2xf32>
// input: dense<0.0> : tensor<1xf32>
// why: GemmSumFusion fails a check when the product's operand is an op's third result.
module attributes {onnx.opset = 23 : i64} {
  func.func @main(%arg0: tensor<1x6xf32>, %arg1: tensor<1x2xf32>, %arg2: tensor<1xf32>) -> tensor<1x1xf32> {
    %0:3 = "onnx.Split"(%arg0) <{axis = 1 : i64, num_outputs = 3 : i64}> : (tensor<1x6xf32>) -> (tensor<1x2xf32>, tensor<1x2xf32>, tensor<1x2xf32>)
    %1 = "onnx.Gemm"(%0#2, %arg1) <{transB = 1 : i64}> : (tensor<1x2xf32>, tensor<1x2xf32>) -> tensor<1x1xf32>
    %2 = "onnx.Sum"(%1, %arg2) : (tensor<1x1xf32>, tensor<1xf32>) -> tensor<1x1xf32>
    return %2 : tensor<1x1xf32>
  }
}
