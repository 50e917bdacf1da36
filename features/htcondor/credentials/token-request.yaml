title: A user asks for a token, and an admin approves
scheduler: htcondor
covers: [condor_token_request, condor_token_request_approve, condor_token_request_auto_approve]
sharing: busy
steps:
  - run: |
      cat > claims <<'END'
      #!/usr/bin/perl -n
      # Prints what a token says, without its signature.
      use MIME::Base64 'decode_base64url';
      $_ = join '', map { decode_base64url $_ } (split /\./)[0, 1];
      %claims = /"(\w+)":("[^"]*"|\d+)/g;
      $claims{exp} -= $claims{iat} if $claims{exp};
      print "$_ = $claims{$_}\n" for grep !/^(iat|jti)$/, sort keys %claims;
      END
      chmod +x claims
  - run: condor_token_request -type schedd -identity alice@batchlab -authz READ -lifetime 600 -token asked > said 2>&1 &
  - wait:
      run: condor_token_request_list -type schedd | grep alice
  - run: condor_token_request_list -type schedd -json > /tmp/alice-requests
    user: root
witness:
  run: grep alice /tmp/alice-requests
observe:
  - name: the request
    run: cat /tmp/alice-requests
    ignore: RequestId|ClientId|PeerLocation
  - name: a wrong number
    run: echo yes | condor_token_request_approve -type schedd -reqid 1
    user: root
  - name: approved
    run: >-
      echo yes | condor_token_request_approve -type schedd -reqid $(grep -oP 'RequestId": *"?\K\d+' /tmp/alice-requests) |
      tail -1
    user: root
    mask: \b\d{7}\b
  - name: the token
    run: until [ -s .condor/tokens.d/asked ]; do sleep 0.3; done; ./claims .condor/tokens.d/asked
  - name: a rule by a user
    run: condor_token_request_auto_approve -type schedd -netblock 127.0.0.1/32 -lifetime 1
  - name: a wrong rule
    run: condor_token_request_auto_approve -type schedd -netblock nonsense -lifetime 1
    user: root
