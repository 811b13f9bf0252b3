// target: mlir-opt:canonicalize
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: dense<1> : tensor<2x1x2xi32>
// expect: dense<[[[0, 1]]]> : tensor<1x1x2xi32>
// observed: dense<0> : tensor<1x1x2xi32>
// why: A slice of an insert is taken from the inserted vector, which covers only part of a dimension that the slice leaves out.
module {
  func.func @main(%arg0: vector<2x1x2xi32>) -> vector<1x1x2xi32> {
    %0 = arith.constant dense<0> : vector<2x1x1xi32>
    %1 = vector.insert_strided_slice %0, %arg0 {offsets = [0, 0, 0], strides = [1, 1, 1]} : vector<2x1x1xi32> into vector<2x1x2xi32>
    %2 = vector.extract_strided_slice %1 {offsets = [0], sizes = [1], strides = [1]} : vector<2x1x2xi32> to vector<1x1x2xi32>
    return %2 : vector<1x1x2xi32>
  }
}
