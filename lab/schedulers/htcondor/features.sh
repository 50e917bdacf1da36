# Prints a line for each feature that this release lists: its kind, a tab, and its name.
# A release that lacks the manual pages or the bindings prints nothing of the kinds that come from them.
kind() { sort -fu | sed "s/^/$1\t/"; }
prefix=$(dirname "$(readlink -f "$(command -v condor_submit)")")/..
pages() { for page; do zcat -f "$prefix"/{share/,}man/man1/"$page".1*; done 2> /dev/null; }

# A tool is a program with a manual page, which leaves out the daemons' helpers.
for page in "$prefix"/{share/,}man/man1/{*condor,condor_*,classad_*}.1*; do
    name=${page##*/} name=${name%.1*}
    command -v "$name" > /dev/null && echo "$name"
done | kind tool

# Each command is the term of a definition, in which some pages write its name twice. Families such as request_<name> are left out.
pages condor_submit htcondor-jdl | perl -ne '
    $is_a_term = $previous =~ /^\.TP/;
    $previous = $_;
    next unless $is_a_term && s/^\.B // && /^(\w+ =|[a-z][a-z\d_]*(,|$))/;
    s/<[^<>]*>//g;
    for $name (/ =/ ? /(?:^| )(\w+) = /g : /(\w+)/g) { print $name =~ s/^(\w+)\1$/$1/r, "\n" }
' | kind "submit command"

# DAGMan names the commands when it meets a line that begins with none.
grep -aoh 'expected JOB, [A-Za-z_, -]* token' "$(command -v condor_dagman)" 2> /dev/null |
    grep -o '[A-Z][A-Z_-]*' | sed "s/^/DAG /" | kind "DAG command"

# No call lists the ClassAd functions, but their table is on the heap. So try each word that is there: a call with an unknown
# argument flattens to itself if the function exists, and otherwise to an error.
python3 - 2> /dev/null <<'PYTHON' | kind "ClassAd function"
import re

try:
    import htcondor2 as htcondor, classad2 as classad
except ImportError:
    import htcondor, classad

htcondor.reload_config()
classad.ExprTree("size(x)")
with open("/proc/self/maps") as maps, open("/proc/self/mem", "rb", 0) as memory:
    start, end = (int(each, 16) for each in re.search(r"(\w+)-(\w+) .*\[heap\]", maps.read()).groups())
    memory.seek(start)
    words = set(re.findall(rb"(?<!\w)[a-z]\w{2,30}(?=\0)", memory.read(end - start)))
for word in map(bytes.decode, words):
    try:
        if str(classad.ClassAd().flatten(classad.ExprTree(word + "(x)"))) == word + "(x)":
            print(word + "()")
    except Exception:
        continue
PYTHON
