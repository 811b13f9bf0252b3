// target: mlir-opt:inline,convert-elementwise-to-linalg,one-shot-bufferize{ bufferize-function-boundaries}
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: miscompile
// input: dense<false> : tensor<i1>
// input: dense<true> : tensor<i1>
// input: false
// input: 0 : index
// expect: dense<false> : tensor<i1>
// expect: false
// expect: dense<true> : tensor<i1>
// observed: dense<true> : tensor<i1>
// observed: false
// observed: dense<true> : tensor<i1>
// why: Beside an scf.execute_region of several blocks, a difference is done in place on an argument that is returned too.
module {
  func.func @main(%arg0: tensor<i1>, %arg1: tensor<i1>, %arg2: i1, %arg3: index) -> (tensor<i1>, i1, tensor<i1>) {
    %0 = scf.execute_region -> (i1) {
      cf.cond_br %arg2, ^bb1, ^bb3
    ^bb1:
      %1 = arith.index_cast %arg3 : index to i1
      cf.br ^bb2(%1 : i1)
    ^bb2(%2: i1):
      scf.yield %2 : i1
    ^bb3:
      cf.br ^bb2(%arg2 : i1)
    }
    %3 = arith.subi %arg0, %arg1 : tensor<i1>
    return %arg0, %0, %3 : tensor<i1>, i1, tensor<i1>
  }
}
