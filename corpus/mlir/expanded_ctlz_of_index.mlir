// target: mlir-opt:math-expand-ops
// versions: reproduces on LLVM 22.1.8; unsupported on LLVM 16.0.6, LLVM 19.1.7
// verdict: crash
// input: 0 : index
// why: Expanding a count of leading zeros asks for the width of index, and crashes.
module {
  func.func @main(%arg0: index) -> index {
    return %arg0 : index
  }
  func.func private @graph(%arg0: index) -> index {
    %0 = arith.constant 0 : i8
    %1 = arith.constant 0 : index
    cf.switch %0 : i8, [
      default: ^bb1(%arg0 : index),
      -3: ^bb2(%1 : index),
      -1: ^bb3(%1 : index),
      -2: ^bb4(%1 : index)
    ]
  ^bb1(%2: index):
    return %2 : index
  ^bb2(%3: index):
    %4 = arith.constant 0 : index
    cf.br ^bb1(%4 : index)
  ^bb3(%5: index):
    %6 = arith.constant 0 : index
    cf.br ^bb1(%6 : index)
  ^bb4(%7: index):
    %8 = math.ctlz %7 : index
    cf.br ^bb1(%8 : index)
  }
}
