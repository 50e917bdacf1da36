title: Python values go into an ad and come out again
scheduler: htcondor
steps:
  - run: |
      cat > try.py <<'END'
      import datetime, classad2 as classad
      ad = classad.ClassAd({"Num": 7, "Sum": classad.ExprTree("Num + Missing")})
      def stored(value):
          ad["Value"] = value
          return ad["Value"]
      for number, line in enumerate(open(0)):
          try:
              result = repr(eval(line))
          except Exception as error:
              result = f"{type(error).__name__}: {error}"
          print(f"result{number} =", line.strip(), "gives", " ".join(result.split()))
      END
witness:
  run: python3 -c 'import classad2'
observe:
  - name: values
    run: |
      python3 try.py <<'END'
      [stored(each) for each in (1, 1.5, True, "é\n", None, b"bytes")]
      stored([1, ["a"], {"b": 2}])
      stored((1, 2))
      stored(2**63)
      stored(float("inf"))
      stored(object())
      stored(datetime.datetime(2001, 2, 3, tzinfo=datetime.timezone.utc))
      stored(classad.Value.Error)
      ad["num"], "NUM" in ad, ad.get("Missing", 5), len(ad)
      ad["Missing"]
      ad["Sum"], ad.eval("Sum"), ad.lookup("Num")
      END
  - name: expressions
    run: |
      python3 try.py <<'END'
      classad.ExprTree("Num * 2").eval(ad)
      classad.ExprTree("Num + Other").simplify(ad)
      classad.ExprTree("1 +")
      ad.flatten(classad.ExprTree("Num + Other"))
      ad.externalRefs(ad["Sum"]), ad.internalRefs(ad["Sum"])
      ad.matches(classad.ClassAd("[Requirements = TARGET.Num > 5]"))
      ad.symmetricMatch(classad.ClassAd("[Requirements = true]"))
      classad.quote('a"b\\'), classad.unquote('"a\\"b"')
      END
  - name: parsing and printing
    run: |
      python3 try.py <<'END'
      [each["A"] for each in classad.parseAds("A = 1\n\nA = 2\n")]
      [each["A"] for each in classad.parseAds("[A = 1] [A = 2]")]
      sorted(classad.parseOne("A = 1\n\nB = 2\n"))
      classad.ClassAd("[A = ")
      classad.ClassAd({"A": [1, "x"]}).printOld()
      classad.ClassAd({"A": classad.ExprTree("B + 1")}).printJson()
      END
