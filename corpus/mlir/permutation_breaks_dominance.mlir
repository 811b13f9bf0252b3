// target: mlir-opt:func.func(affine-loop-tile),test-loop-permutation{permutation-map=1,2,0 check-validity}
// versions: reproduces on LLVM 22.1.8; unsupported on LLVM 16.0.6, LLVM 19.1.7
// verdict: crash
// why: A loop is moved outside the one whose counter its bounds use, although validity is checked.
module {
  func.func @main() {
    affine.for %arg0 = 0 to 0 {
      affine.for %arg1 = 0 to 0 {
      }
    }
    return
  }
}
