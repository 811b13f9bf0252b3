// target: mlir-opt:canonicalize
// versions: reproduces on LLVM 22.1.8; not on LLVM 19.1.7; unsupported on LLVM 16.0.6
// verdict: miscompile
// input: 0.0 : f32
// input: 1.0 : f32
// input: 2305843009213693951 : index
// expect: 5.0 : f32
// observed: 0.0 : f32
// why: The trip count overflows, and a loop of five trips is removed.
// report: none found
module {
  func.func @main(%arg0: f32, %arg1: f32, %arg2: index) -> f32 {
    %0 = arith.constant -2305843009213693948 : index
    %1 = arith.constant 9223372036854775806 : index
    %2 = scf.parallel (%arg3) = (%0) to (%1) step (%arg2) init (%arg0) -> (f32) {
      scf.reduce(%arg1 : f32) {
      ^bb0(%arg4: f32, %arg5: f32):
        %3 = arith.addf %arg4, %arg5 : f32
        scf.reduce.return %3 : f32
      }
    }
    return %2 : f32
  }
}
