// target: onnxruntime
// versions: reproduces on ONNX Runtime 1.32.0
// verdict: crash
// reason: FAIL : upsamplebase.h:314 onnxruntime::UpsampleBase::UpsampleBase(const KernelInfoType&) [with KernelInfoType = onnxruntime::OpKernelInfo] [ONNXRuntimeError] : 1 : FAIL : upsamplebase.h:553 ScalesValidation 'Linear' mode only supports:   * 2-D inputs or   * 3-D inputs ('Bilinear', 'Trilinear') or   * 4-D inputs with the corresponding outermost 2 scale values being 1 or the corresponding outermost and innermost scale values being 1 or   * 5-D inputs with the corresponding outermost 2 scale values being 1in the Resize operator 
// input: dense<0.0> : tensor<1x1x2x1xf32>
// why: TransposeOptimizer moves a Resize to a layout that its kernel does not take.
module attributes {onnx.opset = 15 : i64} {
  func.func @main(%arg0: tensor<1x1x2x1xf32>) -> tensor<2x2x2x1xf32> {
    %0 = "onnx.Transpose"(%arg0) <{perm = array<i64: 0, 2, 3, 1>}> : (tensor<1x1x2x1xf32>) -> tensor<1x2x1x1xf32>
    %1 = "onnx.Constant"() <{value = dense<[1.000000e+00, 1.000000e+00, 2.000000e+00, 2.000000e+00]> : tensor<4xf32>}> : () -> tensor<4xf32>
    %2 = "onnx.NoValue"() : () -> none
    %3 = "onnx.Resize"(%0, %2, %1) <{mode = "linear"}> : (tensor<1x2x1x1xf32>, none, tensor<4xf32>) -> tensor<1x2x2x2xf32>
    %4 = "onnx.Transpose"(%3) : (tensor<1x2x2x2xf32>) -> tensor<2x2x2x1xf32>
    return %4 : tensor<2x2x2x1xf32>
  }
}
