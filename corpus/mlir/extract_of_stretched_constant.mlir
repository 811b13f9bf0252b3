// target: mlir-opt:canonicalize
// versions: reproduces on LLVM 16.0.6; unsupported on LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// expect: 1 : i32
// observed: 2 : i32
// why: An extract from a constant that a broadcast has stretched is folded to another element.
module {
  func.func @main() -> i32 {
    %0 = arith.constant dense<[[[[1], [2]]]]> : vector<1x1x2x1xi32>
    %1 = vector.broadcast %0 : vector<1x1x2x1xi32> to vector<1x1x2x2xi32>
    %2 = vector.extract %1[0, 0, 0, 1] : vector<1x1x2x2xi32>
    return %2 : i32
  }
}
