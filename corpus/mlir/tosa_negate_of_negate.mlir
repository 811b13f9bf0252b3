// target: mlir-opt:canonicalize
// versions: reproduces on LLVM 19.1.7; not on LLVM 16.0.6
// verdict: miscompile
// input: dense<0> : tensor<i8>
// expect: dense<-61> : tensor<i8>
// observed: dense<0> : tensor<i8>
// why: Two negations cancel, although one has a zero point.
module {
  func.func @main(%arg0: tensor<i8>) -> tensor<i8> {
    %0 = "tosa.negate"(%arg0) {quantization_info = #tosa.unary_quant<input_zp = 0, output_zp = 61>} : (tensor<i8>) -> tensor<i8>
    %1 = "tosa.negate"(%0) : (tensor<i8>) -> tensor<i8>
    return %1 : tensor<i8>
  }
}
