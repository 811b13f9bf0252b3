// target: mlir-opt:convert-scf-to-cf
// versions: reproduces on LLVM 22.1.8; unsupported on LLVM 16.0.6, LLVM 19.1.7
// verdict: miscompile
// input: -455469504109030501 : index
// input: 1 : i32
// input: 0 : i32
// expect: 1 : i32
// observed: 0 : i32
// why: The selector and the cases are cut to 32 bits.
// report: https://github.com/llvm/llvm-project/issues/111589
module {
  func.func @main(%arg0: index, %arg1: i32, %arg2: i32) -> i32 {
    %0 = scf.index_switch %arg0 -> i32
    case -455469508403997797 {
      scf.yield %arg2 : i32
    }
    default {
      scf.yield %arg1 : i32
    }
    return %0 : i32
  }
}
