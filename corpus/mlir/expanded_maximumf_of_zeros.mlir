// target: mlir-opt:arith-expand
// versions: reproduces on LLVM 19.1.7, LLVM 22.1.8; unsupported on LLVM 16.0.6
// verdict: miscompile
// input: 0.0 : f32
// input: -0.0 : f32
// expect: 0.0 : f32
// why: The expansion compares, and so does not put -0.0 below 0.0.
// report: none found
module {
  func.func @main(%arg0: f32, %arg1: f32) -> f32 {
    %0 = arith.maximumf %arg0, %arg1 : f32
    return %0 : f32
  }
}
