// target: mlir-opt:builtin.module(canonicalize)
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7; not on LLVM 22.1.8
// verdict: miscompile
// input: dense<[10, 20]> : tensor<2xi32>
// expect: dense<[11, 21]> : tensor<2xi32>
// observed: dense<[9, 19]> : tensor<2xi32>
// why: Folding a tosa.cast of a constant true sign-extends it, giving -1 where the lowered op gives 1.
// origin: The case is the report's; a hunt finds the same fault.
// report: https://github.com/llvm/llvm-project/issues/57951
module {
  func.func @main(%x: tensor<2xi32>) -> tensor<2xi32> {
    %e = "tosa.equal"(%x, %x) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi1>
    %n = "tosa.cast"(%e) : (tensor<2xi1>) -> tensor<2xi32>
    %r = "tosa.add"(%x, %n) : (tensor<2xi32>, tensor<2xi32>) -> tensor<2xi32>
    func.return %r : tensor<2xi32>
  }
}
