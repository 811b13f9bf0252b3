// input: -7 : index
// expect: -5 : index
// expect: -9 : index
// expect: -14 : index
// expect: -3 : index
// expect: 9223372036854775804 : index
// expect: -3 : index
// expect: 9223372036854775805 : index
// expect: -4 : index
// expect: -1 : index
// expect: 1 : index
// expect: 2 : index
// expect: -7 : index
// expect: -7 : index
// expect: 2 : index
// expect: -28 : index
// expect: -2 : index
// expect: 4611686018427387902 : index
// expect: 0 : index
// expect: -5 : index
// expect: -5 : index
func.func @main(%a: index) -> (index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index) {
  %b = index.constant 2
  %add = index.add %a, %b
  %sub = index.sub %a, %b
  %mul = index.mul %a, %b
  %divs = index.divs %a, %b
  %divu = index.divu %a, %b
  %ceildivs = index.ceildivs %a, %b
  %ceildivu = index.ceildivu %a, %b
  %floordivs = index.floordivs %a, %b
  %rems = index.rems %a, %b
  %remu = index.remu %a, %b
  %maxs = index.maxs %a, %b
  %maxu = index.maxu %a, %b
  %mins = index.mins %a, %b
  %minu = index.minu %a, %b
  %shl = index.shl %a, %b
  %shrs = index.shrs %a, %b
  %shru = index.shru %a, %b
  %and = index.and %a, %b
  %or = index.or %a, %b
  %xor = index.xor %a, %b
  return %add, %sub, %mul, %divs, %divu, %ceildivs, %ceildivu, %floordivs, %rems, %remu, %maxs, %maxu, %mins, %minu, %shl, %shrs, %shru, %and, %or, %xor : index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index, index
}

// -----
// input: 300 : index
// expect: 44 : i8
// expect: 64 : index
// expect: true
// expect: false
// expect: -1 : index
// expect: 1 : index
func.func @main(%a: index) -> (i8, index, i1, i1, index, index) {
  %low = index.casts %a : index to i8
  %bits = index.sizeof
  %more = index.cmp ugt(%a, %bits)
  %no = index.bool.constant false
  %signed = index.casts %more : i1 to index
  %unsigned = index.castu %more : i1 to index
  return %low, %bits, %more, %no, %signed, %unsigned : i8, index, i1, i1, index, index
}
