//! Reading squares as people save and paste them.

use crate::common::{data, grid, seeded, table};
use magic_square::*;
use proptest::prelude::*;

const THREE: &str = "8 1 6; 3 5 7; 4 9 2";

fn read(reader: &Reader, input: impl AsRef<[u8]>) -> Result<Vec<Grid<i64>>, String> {
    let grids =
        reader.read(input).and_then(|squares| squares.iter().map(Parsed::to_grid).collect());
    grids.map_err(|error| error.to_string())
}

fn reads_as(squares: &str, inputs: &[&str]) {
    let expected: Vec<_> = squares.split('|').map(grid).collect();
    let wrong = inputs.iter().map(|input| (input, read(&Reader::new(), input)));
    let wrong: Vec<_> = wrong.filter(|(_, found)| found.as_ref() != Ok(&expected)).collect();
    assert!(wrong.is_empty(), "{wrong:?}");
}

fn fails_with(cases: &[(&str, &str)]) {
    let wrong = cases.iter().map(|(input, cause)| (input, cause, read(&Reader::new(), input)));
    let wrong: Vec<_> = wrong
        .filter(|(_, cause, found)| !found.as_ref().is_err_and(|m| m.contains(**cause)))
        .collect();
    assert!(wrong.is_empty(), "{wrong:?}");
}

#[test]
fn the_sample_files() {
    let causes = [
        ("bad-short-row.txt", "line 2: this row has 2 cells, but the others have 3"),
        ("bad-missing-row.txt", "3 rows of 4 cells: not square"),
        ("bad-order-line.txt", "line 1: this line gives the order 5, but the grid is 4 by 4"),
        ("bad-letter.txt", "line 3, cell 3: 'Z' is not a number"),
        ("bad-fraction.txt", "line 2, cell 2: '5.5' is not an integer"),
        ("bad-empty-cell.csv", "line 2, cell 2: the cell is empty"),
        ("bad-too-large.txt", "line 3, cell 3: '999999999999999999999999999999' does not fit"),
        ("bad-empty.txt", "no square found"),
    ];
    for fields in table("inputs/expected.tsv") {
        let bytes = std::fs::read(data("inputs").join(&fields[0])).unwrap();
        let found = read(&Reader::new(), &bytes);
        match causes.iter().find(|cause| cause.0 == fields[0]) {
            Some((_, cause)) => {
                assert!(found.as_ref().is_err_and(|m| m.contains(cause)), "{found:?}")
            }
            None => {
                assert_eq!(found, Ok(fields[2].split('|').map(grid).collect()), "{}", fields[0]);
                let puzzle = Reader::new().read(bytes).unwrap()[0].to_puzzle();
                assert_eq!(puzzle, Puzzle::from_grid(&found.unwrap()[0]));
            }
        }
    }
}

#[test]
fn separators_and_padding() {
    reads_as(
        THREE,
        &[
            "8, 1, 6\n3, 5, 7\n4, 9, 2",
            "8 ,1 ,6\n3 ,5 ,7\n4 ,9 ,2",
            "8,1,6,\n3,5,7,\n4,9,2",
            "8 1 6;\n3 5 7;\n4 9 2;",
            "8, 1, 6;\n3, 5, 7;\n4, 9, 2",
            "8,1,6;3,5,7;4,9,2",
            "8|1|6\n3|5|7\n4|9|2",
            "8 1\t6\n3\t5 7\n4  9  2",
            "\t8\t\t1\t\t6\n\t3\t\t5\t\t7\n\t4\t\t9\t\t2\n\t\n",
            "8,\t1,\t6\n3,\t5,\t7\n4,\t9,\t2",
            ",,,,\n,8,1,6,\n,3,5,7,\n,4,9,2,\n,,,,",
            "Title,,\n,,\n8,1,6\n,,\n3,5,7\n4,9,2\n,,\nSum,15,",
            "3,,\n8,1,6\n3,5,7\n4,9,2",
            "\"8\",\"1\",\"6\"\r\r\n\"3\",\"5\",\"7\"\r\r\n\"4\",\"9\",\"2\"\r\r\n\x1a",
            "\"8,1,6\"\n\"3,5,7\"\n\"4,9,2\"",
            "8 1 6\n\n3 5 7\n4 9 2",
            "8、1、6\u{2028}3\u{3000}5\u{200b}\u{3000}7\u{2028}4；9；2",
        ],
    );
}

#[test]
fn titles_comments_and_labels() {
    reads_as(
        THREE,
        &[
            "3 x 3\n8 1 6\n3 5 7\n4 9 2",
            "Magic square 1 of 2, order 3\n8 1 6\n3 5 7\n4 9 2\nRow sums: 15 15 15\nTotal,15,15,15",
            "n = 3\n=====\n8 1 6 # top\n3 5 7 // middle\n# 1 2 3\n4 9 2 % bottom",
            "2024-03-01 12:30\n1 March 2024\nLo Shu (650)\n8 1 6\n3 5 7\n4 9 2",
            "3 3\n8 1 6\n3 5 7\n4 9 2",
            "3\n8 1 6 3 5 7 4 9 2",
            "/* 1 2\n   3 4 */\n8 1 6\n3 5 7\n4 9 2",
            "```text\n8 1 6\n3 5 7\n4 9 2\n```",
            "No. 12 (4 x 4)\n8 1 6\n3 5 7\n4 9 2\n[1] Andrews, Magic Squares and Cubes, 1917",
            "  Var1 Var2 Var3\n  ____ ____ ____\n\n8 1 6\n3 5 7\n4 9 2",
            "  V1 V2\n1  8  1\n2  3  5\n3  4  9\n  V3\n1  6\n2  7\n3  2\n> sum(a[1,])\n[1] 15",
            "{\"columns\":[0,1,2],\"index\":[0,1,2],\"data\":[[8,1,6],[3,5,7],[4,9,2]]}",
            "[[np.int64(8), np.int64(1), np.int64(6)], [3, 5, 7], [4, 9, np.float64(2.0)]]",
            "A,B,C\n8,1,6\n3,5,7\n4,9,2",
            "0,1,2\n8,1,6\n3,5,7\n4,9,2",
            "1,8,1,6\n2,3,5,7\n3,4,9,2",
            "id,a,b,c\n1,8,1,6\n2,3,5,7\n3,4,9,2",
            "row,1,2,3\n1,8,1,6\n2,3,5,7\n3,4,9,2",
            ",A,B,C\nfirst,8,1,6\nsecond,3,5,7\nthird,4,9,2",
            "Row 1: 8 1 6\nRow 2: 3 5 7\nRow 3: 4 9 2",
            "1: 8 1 6\n2: 3 5 7\n3: 4 9 2",
            "1) 8 1 6\n2) 3 5 7\n3) 4 9 2",
            "A = 8 1 6\n    3 5 7\n    4 9 2",
        ],
    );
}

#[test]
fn what_programs_print_and_save() {
    reads_as(
        THREE,
        &[
            ">> magic(3)\n\nans =\n\n     8     1     6\n     3     5     7\n     4     9     2\n\n>> ",
            "ans =\n\n  Columns 1 through 2\n\n  8  1\n  3  5\n  4  9\n\n  Column 3\n\n  6\n  7\n  2\n",
            "  3×3 uint8 matrix\n\n   8   1   6\n   3   5   7\n   4   9   2",
            "# Created by Octave 7.3.0\n# name: A\n# rows: 3\n# columns: 3\n 8 1 6\n 3 5 7\n 4 9 2\n\n",
            "   8.0000000e+00   1.0000000e+00   6.0000000e+00\n   3.0e0 5.0E+00 70e-1\n 4. 9.00 +2",
            "> magic(3)\n     [,1] [,2]\n[1,]    8    1\n[2,]    3    5\n[3,]    4    9\n     [,3]\n[1,]    6\n[2,]    7\n[3,]    2",
            "[[1]]\n     [,1] [,2] [,3]\n[1,]    8    1    6\n[2,]    3    5    7\n[3,]    4    9    2",
            "magic(3)\n#>      [,1] [,2] [,3]\n#> [1,]    8    1    6\n#> [2,]    3    5    7\n#> [3,]    4    9    2",
            "\"V1\" \"V2\" \"V3\"\n\"1\" 8 1 6\n\"2\" 3 5 7\n\"3\" 4 9 2",
            "   0  1  2\n0  8  1  6\n1  3  5  7\n2  4  9  2\n\n[3 rows x 3 columns]",
            "In [3]: a\nOut[3]: \narray([[8, 1, 6],\n       [3, 5, 7],\n       [4, 9, 2]], dtype=int32)",
            "[[8. 1.\n  6.]\n [3. 5.\n  7.]\n [4. 9.\n  2.]]",
            "8.000 1.000 6.000\n3.000 5.000 7.000\n4.000 9.000 2.000",
            "8,0;1,0;6,0\n3,00;5,00;7,00\n4;9;2",
            "3×3 Matrix{Int64}:\n 8  1  6\n 3  5  7\n 4  9  2",
            "% ans =\n%    8  1  6\n%    3  5  7\n%    4  9  2",
            "/*\n * 8 1 6\n * 3 5 7\n * 4 9 2\n */",
            "// [\n//   [8, 1, 6],\n//   [3, 5, 7],\n//   [4, 9, 2]\n// ]",
        ],
    );
}

#[test]
fn vectors_are_laid_out_as_r_and_octave_do() {
    let saved = |variables: &str| format!("# Created by Octave 7.3.0\n{variables}");
    let integers = "# name: A\n# type: int32 matrix\n# ndims: 2\n 3 3\n";
    reads_as(
        THREE,
        &[
            "matrix(c(8,3,4,1,5,9,6,7,2), nrow = 3)",
            "m = matrix(nr = 3, c(8,3,4,1,5,9,6,7,2), 3, FALSE);",
            "m <- matrix(\n  data = c(8, 1, 6, # top\n # 1 2 3\n 3, 5, 7,\n 4, 9, 2),\n  ncol = 3, byrow = TRUE\n)",
            "m <- rbind(c(8, 1, 6),\n  b = c(3, 5, 7),\n  c(4, 9, 2))",
            "cbind(c(8, 3, 4), c(1, 5, 9), c(6, 7, 2))",
            "data.frame(a = c(8, 3, 4), b = c(1, 5, 9), c = c(6, 7, 2))",
            "array(c(8,3,4,1,5,9,6,7,2), c(3, 3))",
            "m <-\nstructure(c(8L, 3L, 4L, 1L, 5L, 9L, 6L, \n7L, 2L), .Dim = c(3L, \n3L))",
            "structure(c(8, 3, 4, 1, 5, 9, 6, 7, 2), dim = c(3L, 3L), dimnames = list(NULL, c(\"a\", \"b\", \"c\")))",
            "structure(list(V1 = c(8L, 3L, 4L), V2 = c(1L, 5L, 9L), V3 = c(6L, \n7L, 2L)), class = \"data.frame\", row.names = c(NA, -3L))",
            "> matrix(c(8,3,4,\n+ 1,5,9,\n+ 6,7,2), 3)",
            "> matrix(c(8,3,4,\n+ 1,5,9,6,7,2), 3)\n  [,1] [,2] [,3]\n[1,] 8 1 6\n[2,] 3 5 7\n[3,] 4 9 2",
            ">>> np.array([[8,1,6],\n... [3,5,7],[4,9,2]])\narray([[8,1,6],[3,5,7],[4,9,2]])",
            ", , 1\n\n  [,1] [,2] [,3]\n[1,] 8 1 6\n[2,] 3 5 7\n[3,] 4 9 2",
            &saved(&format!("{integers} 8\n 3\n 4\n 1\n 5\n 9\n 6\n 7\n 2\n\n\n")),
            &saved(
                "# name: A\n# type: matrix\n 8 1 6\n 3 5 7\n 4 9 2\n# name: s\n# type: scalar\n15",
            ),
        ],
    );
    reads_as("1 3; 2 4 | 5 7; 6 8", &["array(c(1,2,3,4,5,6,7,8), dim = c(2,2,2))"]);
    reads_as("1", &[&saved("# name: A\n# type: scalar\n1")]);
    let puzzle = "matrix(c(1, NA, 3, 4), 2)".parse();
    assert_eq!(puzzle, Puzzle::from_rows([[Some(1), Some(3)], [None, Some(4)]]));
    fails_with(&[
        ("matrix(c(8,3,4,\n# note\n1,S,9,6,7,2), 3)", "line 3, cell 2: 'S' is not a number"),
        ("matrix(c(8,3,4,1,5,9,6,7), 3)", "8 cells do not fit"),
        ("matrix(c(8,3,4,1,5,9), 3)", "3 by 2: not square"),
        ("matrix(c(1), 4294967296, 4294967296)", "line 1"),
        ("matrix(c(1,2,3,4), 0)", "not square"),
        ("matrix(c(1,2,3,4))", "does not give the size"),
        ("matrix(c(1,2,3,4), n)", "plain number"),
        ("matrix(c(1,2,3,4), 2, byrow = maybe)", "TRUE or FALSE"),
        ("matrix(c(1,2,3,4), 2, by_row = TRUE)", "no such argument"),
        ("title\nmatrix(c(1,2,\n3,4), 2", "line 2: a call opens here"),
        ("rbind(c(1,2),\nc(3))", "line 2: this vector has 1"),
        ("t(matrix(c(1,2,3,4), 2))", "may change or rearrange"),
        ("matrix(c(1,2,3,4), 2) %>% t()", "may change or rearrange"),
        ("matrix(c(1,2,3,4) + 1, 2)", "may change or rearrange"),
        ("matrix(c(1,2) + c(3,4), 1)", "line 1"),
        (&format!("matrix(c{}", "(".repeat(16)), "more than 16 deep"),
        (&saved(&format!("{integers} 8\n 3\n")), "line 5: 2 cells do not fit"),
        (&saved(&format!("{integers} 8\n x\n")), "line 7, cell 1: 'x'"),
    ]);
}

#[test]
fn wrapped_lines_are_joined() {
    let square = generate_as::<i64>(30).unwrap().into_grid();
    let wrapped = |cells: &[i64], separator: &str| {
        let words: Vec<_> = cells.iter().map(|cell| format!("{cell:3}")).collect();
        let lines: Vec<_> = words.chunks(18).map(|line| line.join(separator)).collect();
        format!("[{}]", lines.join(&format!("{}\n ", separator.trim())))
    };
    let rows = |each: &dyn Fn(&[i64]) -> String| square.rows().map(each).collect::<Vec<_>>();
    let printed = rows(&|row| wrapped(row, " ")).join("\n");
    let arrays = rows(&|row| format!("array({})", wrapped(row, ", ")));
    for text in [
        printed.clone(),
        arrays.join("\n"),
        format!("[{}]", arrays.join(", ")),
        wrapped(square.as_slice(), " "),
        serde_json::to_string_pretty(square.as_slice()).unwrap(),
    ] {
        assert_eq!(text.parse().as_ref(), Ok(&square), "{text}");
    }

    let first_part = "   0  1  \\\n0  8  1   \n1  3  5   \n2  4  9   \n";
    reads_as(
        THREE,
        &[
            &format!("{first_part}\n   2  \n0  6  \n1  7  \n2  2  "),
            "Lo Shu \\\n8 1 6\n3 5 7\n4 9 2",
            "[8  1  6]\n[       ]\n[3  5  7]\n[       ]\n[4  9  2]",
        ],
    );
    fails_with(&[
        (&printed.replace(&square[(20, 0)].to_string(), "x"), "line 41, cell 1: 'x'"),
        ("[8 1 6 3\n5 7\n4 9 2]", "this row has"),
        (first_part, "line 1: this line ends in"),
        (" 1 2  \\\n 3 4  \\\n5 6\n7 8", "line 1: this line ends in"),
    ]);
}

#[test]
fn literals_and_tables() {
    reads_as(
        THREE,
        &[
            "A = [8, 1, 6\n     3, 5, ...\n 7;\n     4, 9, 2];",
            "[8, 1, 6]\n[3, 5, 7]\n[4, 9, 2]",
            "[8, 1, 6, 3, 5, 7, 4, 9, 2]",
            "((8, 1, 6), (3, 5, 7), (4, 9, 2))",
            "int m[3][3] = {\n  {8, 1, 6}, // top\n  {3, 5, 7},\n  {4, 9, 2},\n};",
            "let m: [[u8; 3]; 3] = vec![vec![8, 1, 6], vec![3, 5, 7], vec![4, 9, 2]];",
            "{\"order\": 3, \"rows\": [[\"8\",\"1\",\"6\"],[3,5,7],[4,9,2]], \"row_sums\": [15,15,15]}",
            "{\n \"order\": 3,\n \"rows\": [\n  [8, 1, 6],\n  [3, 5, 7],\n  [4, 9, 2]\n ]\n}",
            "+---+---+---+\n| 8 | 1 | 6 |\n+---+---+---+\n| 3 | 5 | 7 |\n+---+---+---+\n| 4 | 9 | 2 |\n+---+---+---+",
            "┌───┬───┬───┐\n│ 8 │ 1 │ 6 │\n├───┼───┼───┤\n│ 3 │ 5 │ 7 │\n│ 4 │ 9 │ 2 │\n└───┴───┴───┘",
            "⎡8  1  6⎤\n⎢       ⎥\n⎢3  5  7⎥\n⎢       ⎥\n⎣4  9  2⎦",
            "| A | B | C |\n|:-:|:-:|:-:|\n| **8** | 1 | 6 |\n| 3 | `5` | 7 |\n| 4 | 9 | $2$ |",
            "|    |   0 |   1 |   2 |\n|---:|----:|----:|----:|\n|  0 | 8 | 1 | 6 |\n|  1 | 3 | 5 | 7 |\n|  2 | 4 | 9 | 2 |",
            "$$M_3 = \\begin{pmatrix}8&1&6\\\\3&5&7\\\\4&9&2\\end{pmatrix}.$$",
            "\\begin{table}[h]\n\\centering\n\\begin{tabular}{|*{3}{c|}}\\hline\n\\textbf{8} & 1 & 6\\\\[2pt] \\hline\n3 & $5$\n & 7 \\\\\n4 & 9 & 2\n\\end{tabular}\n\\caption{Order 3}\n\\end{table}",
            "8 & 1 & 6 \\\\\n3 & 5 & 7 \\\\\n4 & 9 & 2",
        ],
    );
    reads_as(
        "8 1 6; 3 5 7; 4 9 2 | 1 2; 3 4",
        &[
            "[[[8,1,6],[3,5,7],[4,9,2]],[[1,2],[3,4]]]",
            "[[8,1,6],[3,5,7],[4,9,2]]\n[[1,2],[3,4]]",
            "First\n8 1 6\n3 5 7\n4 9 2\nSecond\n1 2\n3 4",
            "8,1,6\n3,5,7\n4,9,2\n,,\n1,2,\n3,4,",
            "\u{feff}8 1 6\n3 5 7\n4 9 2\n-----\n\u{feff}1 2\n3 4",
        ],
    );
    reads_as(&[THREE; 2].join("|"), &["8 1 6\n3 5 7\n4 9 2\n8 1 6\n3 5 7\n4 9 2"]);
    reads_as("1", &["1", "1\n1", "[[1]]", "[1]"]);
}

#[test]
fn numbers_are_exact() {
    reads_as(
        "1500 250; 1234567 100000",
        &[
            "1,500 250\n1,234,567 1e+05",
            "1 500;250\n1.234.567;100'000",
            "1\u{202f}500\t250\n1_234_567L\t100,000.00",
        ],
    );
    let ends =
        "18446744073709551615 1.8446744073709551614e19\n9007199254740993 0".parse::<Grid<u64>>();
    assert_eq!(ends.unwrap().as_slice(), [u64::MAX, u64::MAX - 1, (1 << 53) + 1, 0]);
    let error = "1 2\n300 4".parse::<Grid<u8>>().unwrap_err().to_string();
    assert_eq!(error, "line 2, cell 1: the value 300 does not fit u8: u16 would hold it");
    fails_with(&[
        ("1 2\n3 18446744073709551616", "does not fit a 64-bit"),
        ("1 2\n3 1e999", "does not fit a 64-bit"),
        ("1 2\n3 4.000000000000000000001", "too many digits"),
        ("1 2\n3 1.23457E+11", "rounded"),
        ("2.000;250\n750;1.000", "write 2000, and otherwise write 2.0000"),
        ("2,000;250\n750;500", "ambiguous"),
        ("1.250 250\n750 500", "separates thousands"),
        ("ans =\n   1.0e+03 *\n 1.0000 2.0000\n 3.0000 4.0000", "scaled"),
    ]);
}

#[test]
fn encodings() {
    let text = "Квадрат 𝔐\n8 1 6\n3 5 7\n4 9 2\n";
    for (text, has_mark) in [(format!("\u{feff}{text}"), true), (text.into(), false)] {
        let encoded: [Vec<u8>; 4] = [
            text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            text.chars().map(u32::from).flat_map(u32::to_le_bytes).collect(),
            text.chars().map(u32::from).flat_map(u32::to_be_bytes).collect(),
        ];
        assert_eq!(read(&Reader::new(), &text), Ok(vec![grid(THREE)]));
        for (index, bytes) in encoded.iter().enumerate() {
            match read(&Reader::new(), bytes) {
                found if has_mark && index < 2 => assert_eq!(found, Ok(vec![grid(THREE)])),
                found => assert!(found.unwrap_err().contains("save the file as UTF-8")),
            }
        }
    }
    for title in [
        &b"D\xfcrer 1514"[..],
        b"\xc8\xfd\xbd\xd7\xbb\xc3\xb7\xbd 3",
        b"\x96\x82\x95\x5c\x90\x77\x81\x5b",
    ] {
        let with = |rows: &[u8]| read(&Reader::new(), [title, rows].concat());
        assert_eq!(with(b"\n8 1 6\n3 5 7\n4 9 2"), Ok(vec![grid(THREE)]));
        assert!(with(b"\n8 1 6\n3 5\xa07\n4 9 2").is_err());
    }
}

#[test]
fn faults_are_named_and_never_skipped() {
    fails_with(&[
        ("l6 2 3 13\n5 11 10 8\n9 7 6 12\n4 14 15 1", "line 1, cell 1: 'l6'"),
        ("eight 1 6\n3 5 7\n4 9 2", "line 1, cell 1: 'eight'"),
        ("8 1 6\n3 five 7\n4 9 2", "line 2, cell 2: 'five'"),
        ("8 1 x\n8 1 6\n3 5 7\n4 9 2", "4 rows of 3 cells"),
        ("#N/A,1,6\n3,5,7\n4,9,2", "'#N/A'"),
        ("8 1 6\n3 5 7\n4 9 2\n\n1 x x\nx 2 x\nx x 3", "line 5, cell 2"),
        ("8 1\n3 5 7\n4 9 2", "line 1: this row has 2 cells"),
        ("8 1 6\n3\n4 9 2", "line 2: this row has 1 cell,"),
        ("8 1 6\n3 5 7\n4 9 2\n16", "line 4"),
        ("8 1 6\n3 5 7\n\n8 1 6\n3 5 7\n\n8 1 6\n3 5 7", "not square"),
        ("1 2 4\n4 5 6\n7 8 9\n10 11 12", "4 rows of 3 cells"),
        ("1 15 14 4\n12 6 7 9\n8 10 11 5", "3 rows of 4 cells"),
        ("1 2\n3 4\n5 6\n7 8\n9 0", "5 rows of 2 cells"),
        (",a,b\n1,8,1\n2,3,5\n3,4,9", "3 rows of 2 cells"),
        (",0,1\n0,8,1\n1,3,5\n2,4,9", "3 rows of 2 cells"),
        ("about 8,1,6\n3,5,7\n4,9,2", "line 1, cell 1: 'about 8'"),
        ("[\n [\n Inf,\n 1,\n 6\n ],\n [3,5,7],[4,9,2]]", "cell 1: 'Inf'"),
        ("1 2\n3 4\n\n2-7-6\n9-5-1\n4-3-8", "line 4, cell 1: '2-7-6'"),
        ("1 2\n3 4\n\n...\n.5.\n...", "line 4"),
        ("1 2\n3 4\n1O 1l l2", "line 3"),
        ("- - -\n- 5 7\n- 9 2", "line 1, cell 1: the cell is empty"),
        ("x x x\nx 5 7\nx 9 2", "unknown cells only in a problem"),
        ("{\"a\":[8,3,4],\"b\":[1,5,9],\"c\":[6,7,2]}", "1 row of 3 cells"),
        ("A = 2*[1 2; 3 4]", "may change or rearrange"),
        ("-np.array([[1,2],[3,4]])", "may change or rearrange"),
        ("fliplr([1 2; 3 4])", "may change or rearrange"),
        ("np.array([[1,2],[3,4]])[::-1]", "may change or rearrange"),
        ("\\begin{bmatrix}1&2\\\\3&4\\end{bmatrix}^T", "may change or rearrange"),
        ("2\\begin{bmatrix}1&2\\\\3&4\\end{bmatrix}", "may change or rearrange"),
        ("16 2 3 13", "give the order as 2"),
        ("5", "give the order as 1"),
        ("[[8,1,6],[3,5,7],[4,9,2]", "is missing"),
        ("[[8,1,6],[3,5,7},[4,9,2]]", "expected ']'"),
        ("[[8,1,6],[3,,7],[4,9,2]]", "cell 2: the cell is empty"),
        ("[[1 2 ... 4]\n ...\n [1 2 ... 4]]", "left out"),
        ("A = [8 3 4; 1 5 9; 6 7 2]';", "may change or rearrange"),
        ("[{\"a\":8,\"b\":1,\"c\":6,\"d\":1}]", "a list of rows"),
        ("{\"0\":{\"0\":8,\"1\":3,\"2\":4}}", "a list of rows"),
        ("<table>\n<tr>\n<td>1</td>\n</tr>\n</table>", "line 1: HTML"),
        ("\\begin{matrix} 1 & 2 \\\\ 3 & 4", "LaTeX"),
        ("\\begin{matrix} 1 & 2 \\\\ 3 & \\frac{5}{2} \\end{matrix}", "not an integer"),
    ]);
    assert!(
        "1 2\n3 4\n\n5 6\n7 8"
            .parse::<Grid>()
            .unwrap_err()
            .to_string()
            .starts_with("line 4: a second")
    );
    assert!(matches!("1 2\n3 4".parse::<MagicSquare>(), Err(Error::NotMagic { .. })));
}

#[test]
fn a_stated_order_settles_what_is_open() {
    let two = Reader::new().order(2);
    let both = Ok(vec![grid("5 6; 7 8"), grid("1 2; 3 4")]);
    assert_eq!(read(&two, "5 6 7 8\n1 2 3 4"), both);
    assert_eq!(read(&two, "5 6\n7 8\n1 2\n3 4"), both);
    assert_eq!(read(&two, "0 1\n5 6\n7 8"), Ok(vec![grid("5 6; 7 8")]));
    assert!(read(&two, "5 6 7 8\nl 2 3 4").unwrap_err().starts_with("line 2, cell 1"));
    assert!(read(&two, "5 6 7 8\n1 2 3").is_err());
    assert_eq!(read(&two, "0,1,2\n1,5,6\n2,7,8"), Ok(vec![grid("5 6; 7 8")]));
    assert!(read(&two, THREE).unwrap_err().contains("order 2 was asked for"));
    assert_eq!(read(&Reader::new().order(1), "5\n6"), Ok(vec![grid("5"), grid("6")]));
    assert_eq!(Reader::new().order(0).read("1").err(), Some(Error::ZeroOrder));
}

#[test]
fn blanks_in_puzzles() {
    let expected = Puzzle::from_rows([[None, Some(1), None], [None; 3], [Some(4), None, None]]);
    for input in [
        ". 1 .\n. . .\n4 . .",
        "_ 1 __\n? ? ?\n4 _ _",
        ",1,\n,,\n4,,",
        ",1,,\n,,,\n4,,,",
        ";1;\n;;\n4;;\n;;",
        "\t1\t\n\t\t\n4\t\t",
        "[[null,1,null],[null,null,null],[4,null,null]]",
        "| | | |\n|-|-|-|\n| | 1 | |\n| | | |\n| 4 | | |",
        "+-+-+-+\n| |1| |\n+-+-+-+\n| | | |\n+-+-+-+\n|4| | |\n+-+-+-+",
        ",0,1,2\n0,,1.0,\n1,,,\n2,4.0,,",
        "\\begin{matrix} & 1 & \\\\ & & \\\\ 4 & & \\end{matrix}",
    ] {
        assert_eq!(input.parse(), expected, "{input:?}");
    }
    assert_eq!(",,\n,1,\n,,".parse::<Puzzle>().unwrap().order(), 3);
    let two = Reader::new().read("8,,6\n,,\n4,,2\n,,\n2,,6\n,,\n4,,8").unwrap();
    assert_eq!(two.iter().map(Parsed::order).collect::<Vec<_>>(), [3, 3]);
    let padded = "8,1,6,\n3,5,7,\n4,9,2,\n,,,";
    assert_eq!(padded.parse(), Ok(grid(THREE)));
    assert!(padded.parse::<Puzzle>().unwrap_err().to_string().contains("ambiguous"));
    assert_eq!(
        Reader::new().order(4).read(padded).unwrap()[0].to_puzzle().unwrap().clue_count(),
        9
    );
}

#[test]
fn an_index_never_stands_in_for_an_empty_column() {
    let puzzle: Puzzle = "8 1 .\n3 5 .\n4 9 .".parse().unwrap();
    let not_magic: Grid = "8 1 6\n3 5 9\n4 9 2".parse().unwrap();
    for header in [",V1,V2,V3", "id,A,B,C", "\"\",\"V1\",\"V2\",\"V3\"", ",0,1,2"] {
        for (left, right) in [("", ""), (",", ""), ("", ","), (",,", ",,")] {
            let table = |rows: &[&str]| {
                let rows = rows.iter().zip(1..).map(|(row, i)| format!("{left}{i},{row}{right}\n"));
                format!("{left}{header}{right}\n{}{left},,,{right}", rows.collect::<String>())
            };
            let text = table(&["8,1,", "3,5,", "4,9,"]);
            assert_eq!(text.parse(), Ok(puzzle.clone()), "{text}");
            fails_with(&[(&text, "the cell is empty")]);
            assert_eq!(table(&["8,1,6", "3,5,9", "4,9,2"]).parse(), Ok(not_magic.clone()));
            let text = table(&["8,1,6", "3,5,7", "4,9,2", "1,1,1"]);
            assert!(text.parse::<Grid>().is_err(), "{text}");
        }
    }
    assert_eq!("V1,V2,V3\n1,8,1,\n2,3,5,\n3,4,9,".parse(), Ok(puzzle));
    for text in [
        ",A,B,C,D\n1,16,2,3,\n2,5,11,10,\n3,9,7,6,\n4,,,,\n,,,,",
        "A,B,C,D\n16,2,3,\n5,11,10,\n9,7,6,\n,,,",
        ",A,B,C,D\n,16,2,3,\n,5,11,10,\n,9,7,6,\n,,,,\n,,,,",
        ",1,2,3,4\na,16,2,3,\nb,5,11,10,\nc,9,7,6,\nd,,,,",
        ",A,B,C,D\na,16,2,3,\nb,5,11,10,\nc,9,7,6,\nd,,,,",
    ] {
        assert_eq!(text.parse::<Puzzle>(), "16 2 3 .\n5 11 10 .\n9 7 6 .\n. . . .".parse());
        fails_with(&[(text, "the cell is empty")]);
    }
    fails_with(&[(",A,B,C,D\n1,16,2,3,\n2,5,11,10,\n3,9,7,6,", "3 rows of 4 cells")]);
    reads_as("1 2 3; 2 3 1; 3 1 2", &[",Latin,,\n1,2,3,\n2,3,1,\n3,1,2,"]);
}

#[test]
fn limits_are_refused_at_once() {
    fails_with(&[
        ("4000000000\n1 2\n3 4", "the largest is 65535"),
        ("60000\n1 2\n3 4", "the grid is 2 by 2"),
        (&("1 ".repeat(70_000) + "\n").repeat(2), "the largest order is 65535"),
        (&format!("1 2\n3 {}", "9".repeat(129)), "longer than 128"),
        (&format!("{}1{}", "[".repeat(17), "]".repeat(17)), "more than 16 deep"),
        (&"[".repeat(100_000), "more than 16 deep"),
    ]);
}

proptest! {
    #![proptest_config(seeded(600))]

    /// Damage may spoil the square, but what is read is then never a square of another size.
    #[test]
    fn a_typo_or_a_lost_row_never_gives_a_smaller_square(
        n in 3..8_usize,
        format in prop::sample::select(&Format::ALL[..7]),
        at: prop::sample::Index,
        typo in prop::option::of("[a-zO!@~]{1,4}"),
    ) {
        let mut text = Writer::new(format).render(&generate(n).unwrap()).unwrap();
        let digits: Vec<_> = text.match_indices(char::is_numeric).map(|(at, _)| at).collect();
        let at = *at.get(&digits);
        match &typo {
            Some(typo) => text.replace_range(at..=at, typo),
            None => {
                let start = text[..at].rfind('\n').map_or(0, |end| end + 1);
                text.replace_range(start..=at + text[at..].find('\n').unwrap(), "");
            }
        }
        prop_assert!(read(&Reader::new(), &text).is_err(), "{}", text);
    }

    /// The same for the samples from other programs: a typo is refused, or is in a title.
    #[test]
    fn a_typo_in_a_sample_never_changes_its_squares(
        sample: prop::sample::Index,
        at: prop::sample::Index,
        typo in "[a-df-zO!@~]{1,2}",
    ) {
        let samples = table("inputs/expected.tsv");
        let text = std::fs::read(data("inputs").join(&sample.get(&samples)[0])).unwrap();
        let digits: Vec<_> = (0..text.len()).filter(|&at| text[at].is_ascii_digit()).collect();
        let squares = read(&Reader::new(), &text);
        // A case that is left out does not count, and the test fails if too many are.
        prop_assume!(squares.is_ok() && !digits.is_empty() && !text.contains(&0));
        let at = *at.get(&digits);
        let damaged = [&text[..at], typo.as_bytes(), &text[at + 1..]].concat();
        let found = read(&Reader::new(), &damaged);
        prop_assert!(found.is_err() || found == squares, "{}", String::from_utf8_lossy(&damaged));
    }

    /// Whatever the text, each square has the order that was asked for, takes its clues from the
    /// text and reads back when written. Each refusal names a line that is there.
    #[test]
    fn any_input_gives_sound_squares_or_a_placed_error(
        text in r##"(\\begin\{array\}|matrix\(c\(|rbind\(c\(|\n# ndims: 2\n|\\\\|Column 2|\[,2\]|\n1 2\n3 4\n|\[\[1,2\],\[3,4\]\]|[-0-4 ,;|&\n\n\t.\[\](){}"#e:=é]){0,40}"##,
        order in 0..4_usize,
    ) {
        let reader = if order == 0 { Reader::new() } else { Reader::new().order(order) };
        match reader.read(&text) {
            Ok(squares) => {
                prop_assert!(!squares.is_empty());
                for puzzle in squares.iter().flat_map(Parsed::to_puzzle) {
                    prop_assert!(order == 0 || puzzle.order() == order);
                    let digits: String = text.chars().filter(char::is_ascii_digit).collect();
                    for clue in puzzle.as_slice().iter().flatten() {
                        // An exponent gives digits that the text does not have.
                        let is_written = digits.contains(&clue.abs().to_string());
                        prop_assert!(is_written || text.contains('e'), "{}", clue);
                    }
                    prop_assert_eq!(Writer::new(Format::Json).render(&puzzle).unwrap().parse(), Ok(puzzle));
                }
            }
            Err(Error::Parse { line, .. }) => {
                prop_assert!(line.is_none_or(|line| (1..=text.lines().count()).contains(&line)));
            }
            Err(other) => prop_assert!(false, "{}", other),
        }
    }
}
