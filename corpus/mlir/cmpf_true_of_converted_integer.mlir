// target: mlir-opt:canonicalize
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: crash
// input: 0 : i32
// why: The fold of a comparison with a converted integer has no case for the predicates true and false.
// report: none found
module {
  func.func @main(%arg0: i32) -> i1 {
    %0 = arith.uitofp %arg0 : i32 to f32
    %1 = arith.constant 0.000000e+00 : f32
    %2 = arith.cmpf true, %0, %1 : f32
    return %2 : i1
  }
}
