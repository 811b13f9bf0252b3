// target: mlir-opt:func.func(affine-super-vectorize{virtual-vector-size=2,4})
// versions: reproduces on LLVM 16.0.6, LLVM 19.1.7, LLVM 22.1.8
// verdict: crash
// why: Vectorising a nest whose inner bound is an outer counter leaves that use out of reach.
module {
  func.func @main() {
    affine.for %arg0 = 0 to 0 {
      affine.for %arg1 = affine_map<(d0) -> (d0)>(%arg0) to 0 {
      }
    }
    affine.for %arg2 = 0 to 0 {
      affine.for %arg3 = 0 to 0 {
      }
    }
    return
  }
}
