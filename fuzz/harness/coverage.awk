# Sums an LCOV trace by folder of src/. Fields are split at colons and commas.
$1 == "SF" { folder = match($2, /src\/[a-z]+\//) ? substr($2, RSTART, RLENGTH - 1) : "" }
$1 == "DA" && folder { lines[folder]++; run[folder] += $3 > 0 }
END {
    for (folder in lines)
        printf "%-12s %5.1f%% of %d lines\n", folder, 100 * run[folder] / lines[folder], lines[folder]
}
