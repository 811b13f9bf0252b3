// target: mlir-opt:canonicalize
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// expect: 0.0 : f32
// observed: 0x7FC00000 : f32
// why: atan2(0, 0) is folded to NaN, where it runs to 0.
// report: https://github.com/openxla/xla/pull/46594
module {
  func.func @main() -> f32 {
    %0 = arith.constant 0.0 : f32
    %1 = math.atan2 %0, %0 : f32
    return %1 : f32
  }
}
