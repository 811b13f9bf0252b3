// target: mlir-opt:canonicalize
// versions: reproduces on LLVM 16.0.6; not on LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: 0 : i32
// input: 0 : i32
// input: 0 : i32
// input: 1 : i32
// expect: 1 : i32
// observed: 0 : i32
// why: The fold computes the offset with the wrong strides.
// report: https://github.com/llvm/llvm-project/pull/75109
module {
  func.func @main(%arg0: i32, %arg1: i32, %arg2: i32, %arg3: i32) -> i32 {
    %0 = arith.constant 0 : i32
    %1 = tensor.from_elements %arg2, %arg2, %arg0, %arg3, %0, %arg1 : tensor<3x2xi32>
    %2 = arith.constant 1 : index
    %3 = arith.constant 1 : index
    %4 = tensor.extract %1[%2, %3] : tensor<3x2xi32>
    return %4 : i32
  }
}
