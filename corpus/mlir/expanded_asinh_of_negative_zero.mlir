// target: mlir-opt:math-expand-ops
// versions: reproduces on LLVM 22.1.8; unsupported on LLVM 16.0.6, LLVM 19.1.7
// verdict: miscompile
// input: -0.0 : f32
// expect: -0.0 : f32
// observed: 0.0 : f32
// why: The expansion of asinh loses the sign of zero.
module {
  func.func @main(%arg0: f32) -> f32 {
    %0 = math.asinh %arg0 : f32
    return %0 : f32
  }
}
