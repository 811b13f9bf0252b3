// target: mlir-opt:canonicalize
// versions: reproduces on LLVM 16.0.6; not on LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// expect: 1.0 : f32
// observed: -0.7109375 : f32
// why: The fold gives the IEEE remainder, where the op truncates.
// report: https://github.com/llvm/llvm-project/issues/94431
module {
  func.func @main() -> f32 {
    %0 = arith.constant 1.0 : f32
    %1 = arith.constant 1.7109375 : f32
    %2 = arith.remf %0, %1 : f32
    return %2 : f32
  }
}
