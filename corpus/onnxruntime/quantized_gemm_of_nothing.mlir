// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: miscompile
// flaky: yes
// input: dense<1.0> : tensor<1x1xf32>
// input: dense<0> : tensor<1x1xi64>
// input: dense<> : tensor<1x0xui8>
// input: dense<> : tensor<0x1xf32>
// input: dense<1.0> : tensor<f32>
// input: dense<0> : tensor<ui8>
// input: dense<1.0> : tensor<1xf32>
// input: dense<0> : tensor<1xui8>
// input: dense<> : tensor<1x0xui8>
// expect: dense<0.0> : tensor<1x1xf32>
// expect: dense<> : tensor<0x1xf32>
// observed: dense<1.0> : tensor<1x1xf32>
// observed: dense<> : tensor<0x1xf32>
// why: With nothing to sum, the fused Gemm leaves its result unwritten.
module attributes {onnx.opset = 19 : i64} {
  func.func @main(%arg0: tensor<1x1xf32>, %arg1: tensor<1x1xi64>, %arg2: tensor<1x0xui8>, %arg3: tensor<0x1xf32>, %arg4: tensor<f32>, %arg5: tensor<ui8>, %arg6: tensor<1xf32>, %arg7: tensor<1xui8>, %arg8: tensor<1x0xui8>) -> (tensor<1x1xf32>, tensor<0x1xf32>) {
    %0 = "onnx.GatherND"(%arg0, %arg1) : (tensor<1x1xf32>, tensor<1x1xi64>) -> tensor<1x1xf32>
    %1 = "onnx.Transpose"(%0) : (tensor<1x1xf32>) -> tensor<1x1xf32>
    %2 = "onnx.MatMul"(%arg3, %1) : (tensor<0x1xf32>, tensor<1x1xf32>) -> tensor<0x1xf32>
    %3 = "onnx.DequantizeLinear"(%arg2, %arg4, %arg5) : (tensor<1x0xui8>, tensor<f32>, tensor<ui8>) -> tensor<1x0xf32>
    %4 = "onnx.DequantizeLinear"(%arg8, %arg6, %arg7) : (tensor<1x0xui8>, tensor<1xf32>, tensor<1xui8>) -> tensor<1x0xf32>
    %5 = "onnx.Gemm"(%3, %4) <{transB = 1 : i64}> : (tensor<1x0xf32>, tensor<1x0xf32>) -> tensor<1x1xf32>
    return %5, %2 : tensor<1x1xf32>, tensor<0x1xf32>
  }
}
